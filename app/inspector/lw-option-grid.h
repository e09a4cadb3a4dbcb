#pragma once

#include <gtk/gtk.h>

/* Labelled controls in up to three columns, read across. */
GtkWidget *lw_option_grid_new (void);

/* @label and @help are plain text; @help may be %NULL. Returns the cell that holds both. */
GtkWidget *
lw_option_grid_add (GtkWidget *grid, const char *label, const char *help, GtkWidget *control);

/* The same, for a shape's @name: there is room for ARKit's longest, and a longer one keeps its
 * end, which tells left from right. */
void
lw_option_grid_add_shape (GtkWidget *grid, const char *name, const char *help, GtkWidget *control);

/* A page of the inspector, which scrolls. Its content goes into @column. */
GtkWidget *lw_inspector_page_new (GtkBox **column);
void lw_box_add_heading (GtkBox *box, const char *text);
void lw_box_add_hint (GtkBox *box, const char *text);
void lw_box_remove_all (GtkBox *box);
