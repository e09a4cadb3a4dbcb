/* The File menu. */

#include "dialogs/lw-choosers.h"
#include "lw-actions.h"
#include "lw-demo.h"
#include "lw-window-private.h"
#include "model/lw-i18n.h"

/* The demo's own folder is of no use to anyone. */
const char *
_lw_window_get_nearby_file (LwWindow *self)
{
  return self->shown_path != NULL && !lw_demo_owns (self->shown_path) ? self->shown_path : NULL;
}

static void
on_open_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_session_open (LW_WINDOW (owner)->session, paths, FALSE, NULL);
}

static void
on_add_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_session_open (LW_WINDOW (owner)->session, paths, TRUE, NULL);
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
}

void
_lw_window_init_file_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", activate_open },
    { "add", activate_add },
    { "close", activate_close },
    { "cancel", activate_cancel },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
