#pragma once

#include <gtk/gtk.h>

/* Keys that a text field needs too, and so cannot be the application's accelerators. They run
 * actions of @window wherever the focus is, except where they already mean something. */
void lw_plain_keys_attach (GtkWidget *window);

/* Whether the focus leaves such keys free. */
gboolean lw_plain_keys_are_free (GtkWidget *window);
