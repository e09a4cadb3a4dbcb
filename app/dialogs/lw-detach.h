#pragma once

#include <gtk/gtk.h>

static inline void
lw_dialog_detach (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

/* For a dialog that work in flight keeps alive after it closes. GTK 4.8 would leave it pointing to
 * a parent that may be gone by then. */
static inline void
lw_dialog_detach_on_close (gpointer dialog)
{
  g_signal_connect (dialog, "unrealize", G_CALLBACK (lw_dialog_detach), NULL);
}
