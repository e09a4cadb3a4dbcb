#pragma once

#include <gtk/gtk.h>

#include "model/lw-option.h"

/* An option's stage says that it is a time. These are for one that is in no recipe. */
#define LW_FIELD_PLACE LW_STAGE_CUT
#define LW_FIELD_LENGTH LW_STAGE_LAG

/* How the number of an option reads in its field and on its slider. A time is kept in seconds, and
 * may be shown in frames. */
typedef struct
{
  const LwOption *option;
  LwRate rate;     /* at which times are shown as frames; unset for seconds */
  int first_frame; /* the number of the clip's first */
} LwNumberField;

/* The number that is shown for @value, and the option's text for a @shown number. */
double lw_number_field_to_shown (const LwNumberField *self, double value);
char *lw_number_field_dup_value (const LwNumberField *self, double shown);

/* The decimals that the slider moves by. */
int lw_number_field_get_digits (const LwNumberField *self);

/* What the field says for @value, with the unit if it is a time. */
char *lw_number_field_dup_text (const LwNumberField *self, const char *value);

/* The value for typed @text, in which the unit is optional; or %NULL with a usage error. */
char *lw_number_field_parse (const LwNumberField *self, const char *text, GError **error);
