/* Stands in for a file manager: a small window from which its arguments can be dragged.
 *
 *   drag-source FILE...
 *
 * It prints a line with its X window's id once that is laid out, another when a drag has begun, and
 * a third once a target has agreed to a drop. It ends when the drag does. */

#include <gdk/x11/gdkx.h>
#include <gtk/gtk.h>

static void
action_cb (GdkDrag *drag, GParamSpec *pspec, gpointer data)
{
  if (gdk_drag_get_selected_action (drag) != 0)
    g_print ("accepted\n");
}

static void
drag_begin_cb (GtkDragSource *source, GdkDrag *drag, gpointer data)
{
  g_signal_connect (drag, "notify::selected-action", G_CALLBACK (action_cb), NULL);
  g_print ("dragging\n");
}

static void
drag_end_cb (GtkDragSource *source, GdkDrag *drag, gboolean delete_data, gpointer data)
{
  *(gboolean *) data = TRUE;
}

static GdkContentProvider *
offer_files (char **paths)
{
  GString *list = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  for (char **path = paths; *path != NULL; path++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*path);
      g_autofree char *uri = g_file_get_uri (file);

      g_string_append_printf (list, "%s\r\n", uri);
    }
  bytes = g_string_free_to_bytes (list);

  return gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
}

int
main (int argc, char **argv)
{
  g_autoptr (GdkContentProvider) files = offer_files (argv + 1);
  GtkDragSource *source;
  GtkWidget *window;
  gboolean done = FALSE;

  gtk_init ();

  source = gtk_drag_source_new ();
  gtk_drag_source_set_content (source, files);
  g_signal_connect (source, "drag-begin", G_CALLBACK (drag_begin_cb), NULL);
  g_signal_connect (source, "drag-end", G_CALLBACK (drag_end_cb), &done);

  window = gtk_window_new ();
  gtk_window_set_title (GTK_WINDOW (window), "drag-source");
  gtk_window_set_decorated (GTK_WINDOW (window), FALSE);
  gtk_window_set_default_size (GTK_WINDOW (window), 100, 100);
  gtk_widget_add_controller (window, GTK_EVENT_CONTROLLER (source));
  gtk_window_present (GTK_WINDOW (window));

  while (!gtk_window_is_active (GTK_WINDOW (window)) || gtk_widget_get_width (window) == 0)
    g_main_context_iteration (NULL, TRUE);
  g_print ("%lu\n", gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window))));

  while (!done)
    g_main_context_iteration (NULL, TRUE);

  return 0;
}
