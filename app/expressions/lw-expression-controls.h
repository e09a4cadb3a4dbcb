#pragma once

#include "dialogs/lw-option-control.h"

/* Small controls that the library and the composer share. */

/* A slider from 0 to 1 with its number. @func is connected, swapped, to the user's changes. */
LwOptionControl *lw_weight_control_new (GCallback func, gpointer data);
double lw_weight_control_get (LwOptionControl *control);

/* Does not call that function. A file may go past 1, and the number shows it. */
void lw_weight_control_show (LwOptionControl *control, double weight);

/* Appends a row for buttons to @column, and returns it. */
GtkBox *lw_box_add_tools (GtkBox *column);

/* Appends a button for the detailed @action, which shares the row's width. @help is nullable. */
void lw_tools_add_button (GtkBox *tools, const char *label, const char *help, const char *action);
