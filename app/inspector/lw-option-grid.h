#pragma once

#include <gtk/gtk.h>

/* Labelled controls in two columns, read across. */
GtkWidget *lw_option_grid_new (void);

/* @label and @help are plain text; @help may be %NULL. Returns the cell that holds both. */
GtkWidget *
lw_option_grid_add (GtkWidget *grid, const char *label, const char *help, GtkWidget *control);

/* A page of the inspector, which scrolls. Its content goes into @column. */
GtkWidget *lw_inspector_page_new (GtkBox **column);
void lw_box_add_heading (GtkBox *box, const char *text);
void lw_box_add_hint (GtkBox *box, const char *text);
void lw_box_remove_all (GtkBox *box);
