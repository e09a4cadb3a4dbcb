#include "lw-actions.h"
#include "window/lw-plain-keys.h"
#include "window/lw-window-private.h"
#include "window/lw-window-sync.h"

#define ZOOM_STEP 1.6

static LwViewport *
get_viewport (LwWindow *self)
{
  return lw_timeline_get_viewport (self->timeline);
}

static void
activate_zoom_in (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_viewport_zoom_on_playhead (get_viewport (data), ZOOM_STEP);
}

static void
activate_zoom_out (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_viewport_zoom_on_playhead (get_viewport (data), 1 / ZOOM_STEP);
}

static void
activate_zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_viewport_fit (get_viewport (data));
}

static void
activate_filter (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_timeline_focus_filter (LW_WINDOW (data)->timeline);
}

static void
activate_show_page (GSimpleAction *action, GVariant *id, gpointer data)
{
  lw_inspector_show_page (LW_WINDOW (data)->inspector, g_variant_get_string (id, NULL));
}

static void
change_show_idle (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  lw_timeline_set_shows_idle (LW_WINDOW (data)->timeline, g_variant_get_boolean (state));
}

void
_lw_window_update_actions (LwWindow *self)
{
  static const char *const need_document[] = {
    "zoom-in", "zoom-out",   "zoom-fit", "filter",     "show-page",  "show-frames",  "show-idle",
    "play",    "loop",       "follow",   "speed",      "seek",       "step",         "go-start",
    "go-end",  "loop-start", "loop-end", "loop-clear", "set-recipe", "reset-recipe", "edit-mapping",
  };
  const LwDocument *document = lw_session_get_document (self->session);
  gboolean has_curves = document != NULL && document->channels->len > 0;
  gboolean has_track = has_curves || (document != NULL && document->voices->len > 0);

  for (gsize i = 0; i < G_N_ELEMENTS (need_document); i++)
    lw_action_set_enabled (self, need_document[i], document != NULL);

  lw_action_set_enabled (self, "export", has_track);
  lw_action_set_enabled (self, "crop", has_track);
  lw_action_set_enabled (self, "export-again", has_track && self->last_export != NULL);
  lw_action_set_enabled (self, "take-neutral", has_curves);
}

void
_lw_window_init_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "zoom-in", activate_zoom_in },
    { "zoom-out", activate_zoom_out },
    { "zoom-fit", activate_zoom_fit },
    { "filter", activate_filter },
    { "show-page", activate_show_page, "s" },
    { "show-frames", NULL, NULL, "false" },
    { "show-idle", NULL, NULL, "false", change_show_idle },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  _lw_window_init_file_actions (self);
  _lw_window_init_edit_actions (self);
  _lw_window_init_cue_actions (self);
  _lw_window_init_curve_actions (self);
  _lw_window_init_event_actions (self);
  _lw_window_init_sound_actions (self);
  _lw_window_init_mouth_actions (self);
  _lw_window_init_character_actions (self);
  _lw_window_init_speech_actions (self);
  lw_window_add_sync_action (self);
  _lw_window_init_track_actions (self);
  _lw_window_init_export_actions (self);
  _lw_window_init_stack_actions (self);
  _lw_window_init_composer_actions (self);
  _lw_window_init_expression_clip_actions (self);
  _lw_window_init_data_root_actions (self);
  lw_plain_keys_attach (GTK_WIDGET (self));
  g_signal_connect_object (self->session, "changed", G_CALLBACK (_lw_window_update_actions), self,
                           G_CONNECT_SWAPPED);
  _lw_window_update_actions (self);
}
