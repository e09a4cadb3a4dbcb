#pragma once

#include "dialogs/lw-option-control.h"

/* Labelled controls in a column, which is a GtkBox. */
GtkWidget *lw_option_grid_new (void);

/* @label and @help are plain text; @help may be %NULL. Returns the row that holds both. */
GtkWidget *
lw_option_grid_add (GtkWidget *grid, const char *label, const char *help, GtkWidget *control);

/* The same, with the label and help of the control's option. */
void lw_option_grid_add_option (GtkWidget *grid, LwOptionControl *control);

/* The same, for a shape's @name. A long one keeps its end, which tells left from right. */
void
lw_option_grid_add_shape (GtkWidget *grid, const char *name, const char *help, GtkWidget *control);

void lw_box_add_heading (GtkBox *box, const char *text);
void lw_box_add_hint (GtkBox *box, const char *text);
void lw_box_remove_all (GtkBox *box);
