#pragma once

#include <gtk/gtk.h>

/* Small controls that the library and the composer share. */

/* A slider from 0 to 1 with its number. @func is connected, swapped, to the user's changes. */
GtkRange *lw_weight_slider_new (GCallback func, gpointer data);

/* Does not call the function that was connected with @data. A file may go past 1, and so does the
 * slider then. */
void lw_weight_slider_show (GtkRange *slider, double weight, gpointer data);

/* Appends a button for the detailed @action. */
void lw_tools_add_button (GtkBox *tools, const char *label, const char *help, const char *action);
