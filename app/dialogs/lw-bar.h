#pragma once

#include <gtk/gtk.h>

/* A line of plain text with buttons. It is no dialog, so it holds up neither a user nor a script.
 */
GtkWidget *lw_bar_new (GtkMessageType type, const char *text);
void lw_bar_set_text (GtkWidget *bar, const char *text);

/* @target is a nullable string for @action. */
void lw_bar_add_button (GtkWidget *bar, const char *label, const char *action, const char *target);
