#include "window/lw-transport.h"

#include "lw-accessible.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "timeline/lanes/lw-ruler-lane.h"

struct _LwTransport
{
  GtkBox parent_instance;

  GtkButton *play_button;
  GtkMenuButton *speed_button;
  GtkInscription *clock;
  GtkInscription *detail;

  LwPlayer *player;
  LwViewport *viewport; /* nullable */
  GSignalGroup *viewport_signals;
  GSignalGroup *clip_signals;
  GActionMap *actions; /* the window, which owns it */
  guint tick;
};

G_DEFINE_FINAL_TYPE (LwTransport, lw_transport, GTK_TYPE_BOX)

static GSimpleAction *
get_action (LwTransport *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

static gboolean
is_looping (LwTransport *self)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (get_action (self, "loop")));

  return g_variant_get_boolean (state);
}

static void
update_clock (LwTransport *self)
{
  double time = lw_viewport_get_playhead (self->viewport);
  LwTimeDisplay display = lw_viewport_get_time_display (self->viewport);
  gint64 index = lw_rate_get_frame (lw_viewport_get_rate (self->viewport), time, LW_ROUND_DOWN);
  g_autofree char *frame =
    g_strdup_printf (_ ("frame %d"), (int) index + lw_viewport_get_first_frame (self->viewport));
  g_autofree char *clock =
    display == LW_TIME_TIMECODE
      ? lw_format_timecode (index, lw_viewport_get_timecode_base (self->viewport))
      : lw_format_clock (time, 3);

  gtk_inscription_set_text (self->clock, display == LW_TIME_FRAMES ? frame : clock);
  gtk_inscription_set_text (self->detail, display == LW_TIME_FRAMES ? clock : frame);
}

static void
follow_player (LwTransport *self)
{
  lw_viewport_set_playhead (self->viewport, lw_player_get_position (self->player));
  if (g_settings_get_boolean (lw_preferences_get (), "follow"))
    lw_viewport_reveal_playhead (self->viewport);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  follow_player (LW_TRANSPORT (widget));
  return G_SOURCE_CONTINUE;
}

static void
on_playing_changed (LwTransport *self)
{
  gboolean is_playing = lw_player_is_playing (self->player);

  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick =
    is_playing ? gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL) : 0;

  g_simple_action_set_state (get_action (self, "play"), g_variant_new_boolean (is_playing));
  gtk_button_set_icon_name (self->play_button, is_playing ? "media-playback-pause-symbolic"
                                                          : "media-playback-start-symbolic");
  if (self->viewport != NULL)
    follow_player (self);
}

static void
move_to (LwTransport *self, double time, gboolean is_heard)
{
  time = CLAMP (time, 0, lw_viewport_get_duration (self->viewport));
  (is_heard ? lw_player_scrub : lw_player_seek) (self->player, time);
  lw_viewport_set_playhead (self->viewport, time);
}

static void
jump_to (LwTransport *self, double time, gboolean is_heard)
{
  move_to (self, time, is_heard);
  lw_viewport_reveal_playhead (self->viewport);
}

static void
on_scrubbed (LwTransport *self, double time)
{
  lw_player_pause (self->player);
  move_to (self, time, TRUE);
}

/* With no range drawn, the whole clip loops. */
static void
update_loop (LwTransport *self)
{
  LwRange range = lw_viewport_get_range (self->viewport);

  if (range.end <= range.start)
    range = (LwRange){ 0, lw_viewport_get_duration (self->viewport) };
  lw_player_set_loop (self->player, is_looping (self) && range.end > range.start ? &range : NULL);
}

static void
on_range_changed (LwTransport *self)
{
  LwRange range = lw_viewport_get_range (self->viewport);

  g_simple_action_set_state (get_action (self, "loop"),
                             g_variant_new_boolean (range.end > range.start));
  update_loop (self);
}

static void
on_clip_changed (LwTransport *self)
{
  lw_player_set_duration (self->player, lw_viewport_get_duration (self->viewport));
  update_loop (self);
  update_clock (self);
}

static void
set_range (LwTransport *self, double start, double end)
{
  lw_viewport_set_range (self->viewport, (LwRange){ start, end });
  on_range_changed (self);
}

static void
change_play (GSimpleAction *action, GVariant *state, gpointer data)
{
  (g_variant_get_boolean (state) ? lw_player_play : lw_player_pause) (LW_TRANSPORT (data)->player);
}

static void
change_loop (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  update_loop (data);
}

static void
change_speed (GSimpleAction *action, GVariant *state, gpointer data)
{
  LwTransport *self = data;
  double speed = g_variant_get_double (state);

  if (speed != 1 && speed != 0.5 && speed != 0.25)
    return;

  g_simple_action_set_state (action, state);
  lw_player_set_speed (self->player, speed);
  gtk_menu_button_set_label (self->speed_button, speed == 1 ? "1×" : speed == 0.5 ? "½×" : "¼×");
}

static void
activate_seek (GSimpleAction *action, GVariant *time, gpointer data)
{
  jump_to (data, MAX (g_variant_get_double (time), 0), FALSE);
}

static void
activate_step (GSimpleAction *action, GVariant *frames, gpointer data)
{
  LwTransport *self = data;
  LwRate rate = lw_viewport_get_rate (self->viewport);
  int count = g_variant_get_int32 (frames);
  gint64 frame;

  lw_player_pause (self->player);
  frame = lw_rate_get_frame (rate, lw_viewport_get_playhead (self->viewport),
                             count > 0 ? LW_ROUND_DOWN : LW_ROUND_UP);
  jump_to (self, lw_rate_get_time (rate, frame + count), TRUE);
}

static void
activate_go_start (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  jump_to (data, 0, FALSE);
}

static void
activate_go_end (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  jump_to (data, G_MAXDOUBLE, FALSE);
}

static void
activate_loop_start (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTransport *self = data;
  double time = lw_viewport_get_playhead (self->viewport);
  double end = lw_viewport_get_range (self->viewport).end;

  set_range (self, time, end > time ? end : G_MAXDOUBLE);
}

static void
activate_loop_end (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTransport *self = data;
  double time = lw_viewport_get_playhead (self->viewport);
  double start = lw_viewport_get_range (self->viewport).start;

  set_range (self, start < time ? start : 0, time);
}

static void
activate_loop_clear (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  set_range (data, 0, 0);
}

static const GActionEntry entries[] = {
  { "play", NULL, NULL, "false", change_play },
  { "loop", NULL, NULL, "false", change_loop },
  { "speed", NULL, "d", "1.0", change_speed },
  { "seek", activate_seek, "d" },
  { "step", activate_step, "i" },
  { "go-start", activate_go_start },
  { "go-end", activate_go_end },
  { "loop-start", activate_loop_start },
  { "loop-end", activate_loop_end },
  { "loop-clear", activate_loop_clear },
};

static void
on_sound_changed (LwTransport *self, LwClip *clip)
{
  lw_player_set_sound (self->player, clip != NULL ? lw_clip_get_sound (clip) : NULL);
}

void
lw_transport_set_editor (LwTransport *self, LwEditor *editor)
{
  LwClip *clip = editor != NULL ? lw_editor_get_clip (editor) : NULL;
  LwViewport *viewport = editor != NULL ? lw_editor_get_viewport (editor) : NULL;

  lw_player_pause (self->player);
  g_set_object (&self->viewport, viewport);
  g_signal_group_set_target (self->viewport_signals, self->viewport);
  g_signal_group_set_target (self->clip_signals, clip);
  on_sound_changed (self, clip);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    g_simple_action_set_enabled (get_action (self, entries[i].name), editor != NULL);
  if (editor == NULL)
    return;

  on_clip_changed (self);
  on_range_changed (self);
  lw_player_seek (self->player, lw_viewport_get_playhead (self->viewport));
}

static void
lw_transport_dispose (GObject *object)
{
  LwTransport *self = LW_TRANSPORT (object);

  g_clear_object (&self->player);
  g_clear_object (&self->viewport);
  g_clear_object (&self->viewport_signals);
  g_clear_object (&self->clip_signals);

  G_OBJECT_CLASS (lw_transport_parent_class)->dispose (object);
}

static void
lw_transport_class_init (LwTransportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_transport_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-transport.ui");
  gtk_widget_class_bind_template_child (widget_class, LwTransport, play_button);
  gtk_widget_class_bind_template_child (widget_class, LwTransport, speed_button);
  gtk_widget_class_bind_template_child (widget_class, LwTransport, clock);
  gtk_widget_class_bind_template_child (widget_class, LwTransport, detail);
}

static void
lw_transport_init (LwTransport *self)
{
  GSignalGroup *signals = g_signal_group_new (LW_TYPE_VIEWPORT);

  gtk_widget_init_template (GTK_WIDGET (self));
  lw_control_set_name (GTK_WIDGET (self->speed_button), _ ("Speed"));

  self->clip_signals = g_signal_group_new (LW_TYPE_CLIP);
  self->viewport_signals = signals;
  g_signal_group_connect_swapped (self->clip_signals, "sound-changed",
                                  G_CALLBACK (on_sound_changed), self);
  g_signal_group_connect_swapped (signals, "marks-moved", G_CALLBACK (update_clock), self);
  g_signal_group_connect_swapped (signals, "rescaled", G_CALLBACK (update_clock), self);
  g_signal_group_connect_swapped (signals, "scrubbed", G_CALLBACK (on_scrubbed), self);
  g_signal_group_connect_swapped (signals, "range-dragged", G_CALLBACK (on_range_changed), self);
  g_signal_group_connect_swapped (signals, "clip-changed", G_CALLBACK (on_clip_changed), self);
}

LwTransport *
lw_transport_new (LwPlayer *player, GActionMap *actions)
{
  LwTransport *self = g_object_new (LW_TYPE_TRANSPORT, NULL);

  self->player = g_object_ref (player);
  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (player, "notify::playing", G_CALLBACK (on_playing_changed), self,
                           G_CONNECT_SWAPPED);
  lw_transport_set_editor (self, NULL);

  return self;
}
