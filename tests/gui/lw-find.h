#pragma once

#include <gtk/gtk.h>

/* Finds widgets as a user would: by what is on show. Each returns the first match, or %NULL. */

GtkWidget *lw_find_type (gpointer within, GType type);

/* A label whose text, less any mnemonic, matches the glob @pattern. */
GtkWidget *lw_find_label (gpointer within, const char *pattern);

/* A widget called @name, as the control of each option is. */
GtkWidget *lw_find_name (gpointer within, const char *name);

/* A button that activates @action. */
GtkWidget *lw_find_action (gpointer within, const char *action);

/* A window of @type, of all that this process shows. */
GtkWidget *lw_find_window (GType type);

/* The same, but waits for one. */
GtkWidget *lw_find_window_soon (GType type);
