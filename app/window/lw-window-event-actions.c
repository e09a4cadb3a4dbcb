/* Placing an event, whichever lane holds the selection. */

#include "lw-actions.h"
#include "window/lw-window-private.h"

static void
activate_place_event (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;

  lw_player_pause (self->player);
  lw_event_lane_place (lw_timeline_get_event_lane (self->timeline));
}

static void
update_actions (LwWindow *self)
{
  lw_action_set_enabled (self, "place-event", lw_session_get_document (self->session) != NULL);
}

void
_lw_window_init_event_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "place-event", activate_place_event },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
