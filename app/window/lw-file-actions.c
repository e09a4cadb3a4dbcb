/* The File menu, and drops. An action named "ask-…" asks about unsaved work first; its plain twin,
 * for scripts, leaves that as a draft. */

#include "dialogs/lw-choosers.h"
#include "lw-actions.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"
#include "window/lw-window-open.h"

static void
on_open_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_window_open_asking (LW_WINDOW (owner), paths);
}

static void
on_add_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_window_add (LW_WINDOW (owner), paths);
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Open"), lw_window_get_nearby_file (data), on_open_chosen);
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths)
{
  g_autoptr (GFile) folder = g_file_new_for_commandline_arg (paths[0]);
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  g_list_store_append (files, folder);
  lw_window_open_files (LW_WINDOW (owner), G_LIST_MODEL (files), TRUE);
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_folder (data, _ ("Open a Folder"), lw_window_get_nearby_file (data), on_folder_chosen);
}

static void
activate_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Add"), lw_window_get_nearby_file (data), on_add_chosen);
}

static void
activate_open_recent (GSimpleAction *action, GVariant *uri, gpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (uri, NULL));

  lw_window_open_asking (data, (const char *[]){ g_file_peek_path (file), NULL });
}

static gboolean
on_drop (LwWindow *window, const GValue *value, double x, double y)
{
  g_autoptr (GSList) dropped = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (const GSList *file = dropped; file != NULL; file = file->next)
    g_list_store_append (files, file->data);
  lw_window_open_files (window, G_LIST_MODEL (files), TRUE);

  return dropped != NULL;
}

static void
activate_batch (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_window_show_batch (data, NULL);
}

static void
activate_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_workspace_cancel (lw_window_get_workspace (data));
}

static void
close_clip (GtkWindow *window, const char *const *arguments)
{
  lw_workspace_close_active (lw_window_get_workspace (LW_WINDOW (window)));
}

static void
activate_close (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  close_clip (data, NULL);
}

static void
activate_ask_close (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_save_guard_leave_clip (lw_window_get_guard (data), close_clip, NULL);
}

static void
open_demo (GtkWindow *window, const char *const *arguments)
{
  lw_window_open_demo (LW_WINDOW (window));
}

static void
activate_ask_demo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_save_guard_leave_clip (lw_window_get_guard (data), open_demo, NULL);
}

static void
quit (GtkWindow *window, const char *const *arguments)
{
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "quit", NULL);
}

static void
activate_ask_quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_save_guard_leave_all (lw_window_get_guard (data), quit);
}

static void
close_window (GtkWindow *window, const char *const *arguments)
{
  gtk_window_destroy (window);
}

static gboolean
on_close_request (LwWindow *window)
{
  lw_save_guard_leave_all (lw_window_get_guard (window), close_window);
  return GDK_EVENT_STOP;
}

static void
update_actions (LwWindow *window)
{
  gboolean is_open = lw_workspace_get_saver (lw_window_get_workspace (window)) != NULL;

  lw_action_set_enabled (window, "add", lw_window_get_page (window) != NULL);
  lw_action_set_enabled (window, "close", is_open);
  lw_action_set_enabled (window, "ask-close", is_open);
}

void
lw_window_add_file_actions (LwWindow *window)
{
  static const GActionEntry entries[] = {
    { "open", activate_open },         { "open-folder", activate_open_folder },
    { "add", activate_add },           { "open-recent", activate_open_recent, "s" },
    { "batch", activate_batch },       { "cancel", activate_cancel },
    { "close", activate_close },       { "ask-close", activate_ask_close },
    { "ask-demo", activate_ask_demo }, { "ask-quit", activate_ask_quit },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_object (lw_window_get_workspace (window), "model-undecided",
                           G_CALLBACK (lw_window_ask_model_use), window, G_CONNECT_SWAPPED);
  lw_follow (window, "page-shown", update_actions, window);

  /* Captured, so that a file let go over a text field still opens. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drop), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (adw_application_window_get_content (ADW_APPLICATION_WINDOW (window)),
                             GTK_EVENT_CONTROLLER (drop));
}
