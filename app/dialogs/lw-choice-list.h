#pragma once

#include <gtk/gtk.h>

#include "model/lw-option.h"

/* The drop-down of an option's choices. */
typedef struct
{
  GtkDropDown *widget; /* owned by the parent that it is given */
  GPtrArray *values;   /* of its rows; %NULL is "Automatic" */
} LwChoiceList;

void lw_choice_list_init (LwChoiceList *self, const LwOption *option);
void lw_choice_list_clear (LwChoiceList *self);

/* Selects the row of the nullable @value. */
void lw_choice_list_show (LwChoiceList *self, const char *value);

/* Returns %FALSE for "From a File", which has no value. */
gboolean lw_choice_list_get_selected (const LwChoiceList *self, const char **value);
