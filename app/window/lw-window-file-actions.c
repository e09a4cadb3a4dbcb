/* The File menu. An action named "ask-…" asks about unsaved work first; its plain twin, for
 * scripts, leaves that as a draft. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-option-control.h"
#include "lw-actions.h"
#include "lw-demo.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

/* The demo's own folder is of no use to anyone. */
const char *
_lw_window_get_nearby_file (LwWindow *self)
{
  const char *path = lw_session_get_path (self->session);

  return path != NULL && !lw_demo_owns (path) ? path : NULL;
}

static void
on_open_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_window_open (LW_WINDOW (owner), paths, LW_OPEN_ASKING);
}

static void
on_add_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_window_open (LW_WINDOW (owner), paths, LW_OPEN_ADDING);
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Open"), _lw_window_get_nearby_file (data), on_open_chosen);
}

static void
activate_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Add"), _lw_window_get_nearby_file (data), on_add_chosen);
}

static void
activate_close (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_close (LW_WINDOW (data)->session);
}

static void
close_document (LwWindow *self, const char *const *arguments)
{
  lw_session_close (self->session);
}

static void
activate_ask_close (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  _lw_window_guard (data, close_document, NULL);
}

static void
open_demo (LwWindow *self, const char *const *arguments)
{
  lw_window_open_demo (self);
}

static void
activate_ask_demo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  _lw_window_guard (data, open_demo, NULL);
}

static void
quit (LwWindow *self, const char *const *arguments)
{
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "quit", NULL);
}

static void
activate_ask_quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  _lw_window_guard (data, quit, NULL);
}

static void
close_window (LwWindow *self, const char *const *arguments)
{
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
on_close_request (LwWindow *self)
{
  lw_option_control_finish_typing (GTK_WINDOW (self));
  if (!lw_session_is_modified (self->session) && !lw_session_is_saving (self->session))
    return GDK_EVENT_PROPAGATE;

  _lw_window_guard (self, close_window, NULL);
  return GDK_EVENT_STOP;
}

static void
activate_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_cancel (LW_WINDOW (data)->session);
}

static void
update_actions (LwWindow *self)
{
  gboolean is_open = lw_session_get_document (self->session) != NULL;

  lw_action_set_enabled (self, "add", is_open);
  lw_action_set_enabled (self, "close", is_open);
  lw_action_set_enabled (self, "ask-close", is_open);
}

void
_lw_window_init_file_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", activate_open },           { "add", activate_add },
    { "close", activate_close },         { "cancel", activate_cancel },
    { "ask-close", activate_ask_close }, { "ask-demo", activate_ask_demo },
    { "ask-quit", activate_ask_quit },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  update_actions (self);

  _lw_window_init_saving (self);
  _lw_window_init_reload (self);
  _lw_window_init_drafts (self);
  _lw_window_init_recent (self);
}
