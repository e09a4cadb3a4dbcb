#include "playback/lw-player.h"

#include <math.h>

#include "playback/lw-device.h"
#include "playback/lw-stopwatch.h"

/* A playback range counts samples, even when there is no sound. */
#define SILENT_RATE 48000

/* So much of the sound either side of the playhead is kept ready, and renewed this often. */
#define READY_SECONDS 5
#define READY_INTERVAL_MS 1000

struct _LwPlayer
{
  GObject parent_instance;

  LwSound *sound;
  double duration;
  LwRange loop; /* empty for none */
  double speed;

  gboolean playing;
  double position;        /* while paused */
  LwMixerCommand command; /* the latest */
  LwStopwatch stopwatch;
  guint end_timer;
  guint ready_timer;

  LwDevice *device;
  char *device_name; /* nullable */
  double lag;        /* seconds by which the position waits for the sound */
  double lead;       /* seconds by which it runs ahead */
  gboolean told_of_loss;
  gboolean told_of_fallback;
};

enum
{
  PROP_PLAYING = 1,
  PROP_SPEED,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint device_lost_signal;
static guint device_replaced_signal;

G_DEFINE_FINAL_TYPE (LwPlayer, lw_player, G_TYPE_OBJECT)

static double
get_now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

static int
get_rate (LwPlayer *self)
{
  return self->sound != NULL ? self->sound->rate : SILENT_RATE;
}

/* Rounds up, so that playing from the start of a frame never shows the frame before. */
static double
to_samples (LwPlayer *self, double time)
{
  return ceil (CLAMP (time, 0, self->duration) * get_rate (self) - 1e-6);
}

/* In samples, since the run began. */
static double
read_elapsed (LwPlayer *self)
{
  LwProgress progress = lw_device_get_progress (self->device);
  const LwProgress *audio = lw_device_is_open (self->device) ? &progress : NULL;

  progress.origin += self->lag;

  return lw_stopwatch_read (&self->stopwatch, audio, get_now ()) * get_rate (self);
}

static LwPlaybackRange
plan_range (LwPlayer *self, double start)
{
  return (LwPlaybackRange){
    .start = start,
    .speed = self->speed,
    .end = to_samples (self, self->duration),
    .loop_start = to_samples (self, self->loop.start),
    .loop_end = to_samples (self, self->loop.end),
  };
}

static gboolean
is_outside_loop (const LwPlaybackRange *range)
{
  return lw_playback_range_is_loop (range)
         && (range->start < range->loop_start || range->start >= range->loop_end);
}

/* Seconds until playing reaches the end. */
static double
get_time_left (LwPlayer *self)
{
  const LwPlaybackRange *range = &self->command.range;
  double position = lw_playback_range_get_position (range, read_elapsed (self));

  return (range->end - position) / range->speed / get_rate (self);
}

static void await_end (LwPlayer *self);

/* The audio clock is not the timer's, so the end may still be a little way off. */
static void
end_timer_cb (gpointer data)
{
  LwPlayer *self = data;

  self->end_timer = 0;
  if (get_time_left (self) > 0)
    await_end (self);
  else
    lw_player_pause (self);
}

static void
await_end (LwPlayer *self)
{
  g_clear_handle_id (&self->end_timer, g_source_remove);

  if (self->command.kind == LW_MIXER_COMMAND_PLAY
      && !lw_playback_range_is_loop (&self->command.range))
    self->end_timer =
      g_timeout_add_once ((guint) (get_time_left (self) * 1000) + 1, end_timer_cb, self);
}

/* A long sound lies on disk, for which the audio callback must not wait. */
static void
keep_sound_ready (gpointer data)
{
  LwPlayer *self = data;
  double position = lw_player_get_position (self);

  g_clear_handle_id (&self->ready_timer, g_source_remove);
  if (self->sound == NULL)
    return;

  lw_sound_keep_ready (self->sound, position - READY_SECONDS, position + READY_SECONDS);
  if (self->playing)
    self->ready_timer = g_timeout_add_once (READY_INTERVAL_MS, keep_sound_ready, self);
}

static void
begin_run (LwPlayer *self, LwMixerCommandKind kind, LwPlaybackRange range)
{
  self->command = (LwMixerCommand){ kind, self->command.run + 1, range };
  lw_stopwatch_start (&self->stopwatch, self->command.run, get_now ());
  lw_device_send_command (self->device, &self->command);
  keep_sound_ready (self);
  await_end (self);
}

/* A position before the loop plays on into it; one after it has no way there but to jump. */
static void
play_from (LwPlayer *self, double time)
{
  LwPlaybackRange range = plan_range (self, to_samples (self, time));

  if (lw_playback_range_is_loop (&range) && range.start >= range.loop_end)
    range.start = range.loop_start;

  begin_run (self, LW_MIXER_COMMAND_PLAY, range);
}

/* Brings new settings into a run that is under way, with no break in the sound or the time. */
static void
change_range (LwPlayer *self)
{
  LwPlaybackRange range;
  double elapsed;

  if (!self->playing)
    return;

  elapsed = floor (read_elapsed (self));
  range = plan_range (self, ceil (lw_playback_range_get_position (&self->command.range, elapsed)));

  if (is_outside_loop (&range))
    {
      begin_run (self, LW_MIXER_COMMAND_PLAY, plan_range (self, range.loop_start));
      return;
    }

  range.since = elapsed;
  self->command.range = range;
  lw_device_send_command (self->device, &self->command);
  await_end (self);
}

static void
device_lost_cb (gpointer data)
{
  LwPlayer *self = data;

  /* The timer takes over from the last that was heard. */
  read_elapsed (self);
  lw_device_close (self->device);

  if (!self->told_of_loss)
    {
      self->told_of_loss = TRUE;
      g_signal_emit (self, device_lost_signal, 0);
    }
}

static void
device_fallback_cb (gpointer data)
{
  LwPlayer *self = data;

  if (!self->told_of_fallback)
    {
      self->told_of_fallback = TRUE;
      g_signal_emit (self, device_replaced_signal, 0, self->device_name);
    }
}

static void
reopen_device (LwPlayer *self, double position)
{
  lw_device_close (self->device);
  if (self->sound != NULL)
    lw_device_open (self->device, self->sound, self->device_name);

  if (self->playing)
    play_from (self, position);
}

/* The stream keeps its last few sounds, which costs nothing only while they share their samples. */
static gboolean
is_same_recording (const LwSound *a, const LwSound *b)
{
  return a != NULL && b != NULL && a->rate == b->rate && g_strcmp0 (a->path, b->path) == 0;
}

LwPlayer *
lw_player_new (void)
{
  return g_object_new (LW_TYPE_PLAYER, NULL);
}

void
lw_player_set_sound (LwPlayer *self, LwSound *sound)
{
  g_autoptr (LwSound) old = NULL;
  double position;

  g_return_if_fail (LW_IS_PLAYER (self));

  if (sound == self->sound)
    return;

  position = lw_player_get_position (self);
  old = self->sound;
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;

  if (is_same_recording (old, sound))
    lw_device_set_sound (self->device, sound);
  else
    reopen_device (self, position);
}

void
lw_player_set_device (LwPlayer *self, const char *name)
{
  g_return_if_fail (LW_IS_PLAYER (self));

  if (g_strcmp0 (name, self->device_name) == 0)
    return;

  g_free (self->device_name);
  self->device_name = g_strdup (name);
  self->told_of_loss = FALSE;
  self->told_of_fallback = FALSE;
  reopen_device (self, lw_player_get_position (self));
}

void
lw_player_set_latency (LwPlayer *self, double seconds)
{
  g_return_if_fail (LW_IS_PLAYER (self));

  /* A lead stays off the stopwatch, or playing would stop before the last of the sound. */
  self->lag = MAX (seconds, 0);
  self->lead = MAX (-seconds, 0);
}

void
lw_player_set_duration (LwPlayer *self, double duration)
{
  g_return_if_fail (LW_IS_PLAYER (self));
  g_return_if_fail (duration >= 0);

  self->duration = duration;
  self->position = MIN (self->position, duration);
  change_range (self);
}

void
lw_player_set_loop (LwPlayer *self, const LwRange *range)
{
  g_return_if_fail (LW_IS_PLAYER (self));

  self->loop = range != NULL ? *range : (LwRange){ 0, 0 };
  change_range (self);
}

void
lw_player_set_speed (LwPlayer *self, double speed)
{
  g_return_if_fail (LW_IS_PLAYER (self));
  g_return_if_fail (speed >= 0.25 && speed <= 1);

  if (speed == self->speed)
    return;

  self->speed = speed;
  change_range (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SPEED]);
}

void
lw_player_play (LwPlayer *self)
{
  LwPlaybackRange range;

  g_return_if_fail (LW_IS_PLAYER (self));

  if (self->playing)
    return;

  if (self->sound != NULL && !lw_device_is_open (self->device))
    lw_device_open (self->device, self->sound, self->device_name);

  range = plan_range (self, to_samples (self, self->position));
  if (is_outside_loop (&range))
    range.start = range.loop_start;
  else if (range.start >= range.end)
    range.start = 0;

  self->playing = TRUE;
  begin_run (self, LW_MIXER_COMMAND_PLAY, range);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLAYING]);
}

void
lw_player_pause (LwPlayer *self)
{
  g_return_if_fail (LW_IS_PLAYER (self));

  if (!self->playing)
    return;

  self->position = lw_player_get_position (self);
  self->playing = FALSE;
  begin_run (self, LW_MIXER_COMMAND_SILENCE, (LwPlaybackRange){ 0 });
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLAYING]);
}

gboolean
lw_player_is_playing (LwPlayer *self)
{
  g_return_val_if_fail (LW_IS_PLAYER (self), FALSE);

  return self->playing;
}

void
lw_player_seek (LwPlayer *self, double time)
{
  g_return_if_fail (LW_IS_PLAYER (self));

  self->position = CLAMP (time, 0, self->duration);
  if (self->playing)
    play_from (self, time);
}

void
lw_player_scrub (LwPlayer *self, double time)
{
  g_return_if_fail (LW_IS_PLAYER (self));

  lw_player_seek (self, time);
  if (!self->playing)
    begin_run (self, LW_MIXER_COMMAND_GRAIN, (LwPlaybackRange){ .start = to_samples (self, time) });
}

double
lw_player_get_position (LwPlayer *self)
{
  const LwPlaybackRange *range;
  double lead;
  double position;

  g_return_val_if_fail (LW_IS_PLAYER (self), 0);

  if (!self->playing)
    return self->position;

  range = &self->command.range;
  lead = self->sound != NULL ? self->lead * get_rate (self) : 0;
  position = lw_playback_range_get_position (range, read_elapsed (self) + lead);

  return position < range->end ? MIN (position / get_rate (self), self->duration) : self->duration;
}

static void
lw_player_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LwPlayer *self = LW_PLAYER (object);

  if (id == PROP_PLAYING)
    g_value_set_boolean (value, self->playing);
  else if (id == PROP_SPEED)
    g_value_set_double (value, self->speed);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lw_player_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_SPEED)
    lw_player_set_speed (LW_PLAYER (object), g_value_get_double (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lw_player_finalize (GObject *object)
{
  LwPlayer *self = LW_PLAYER (object);

  g_clear_handle_id (&self->end_timer, g_source_remove);
  g_clear_handle_id (&self->ready_timer, g_source_remove);
  g_clear_pointer (&self->device, lw_device_free);
  g_clear_pointer (&self->device_name, g_free);
  g_clear_pointer (&self->sound, lw_sound_unref);

  G_OBJECT_CLASS (lw_player_parent_class)->finalize (object);
}

static void
lw_player_class_init (LwPlayerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lw_player_get_property;
  object_class->set_property = lw_player_set_property;
  object_class->finalize = lw_player_finalize;

  properties[PROP_PLAYING] =
    g_param_spec_boolean ("playing", NULL, NULL, FALSE, G_PARAM_READABLE | flags);
  properties[PROP_SPEED] =
    g_param_spec_double ("speed", NULL, NULL, 0.25, 1, 1, G_PARAM_READWRITE | flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  device_lost_signal = g_signal_new ("device-lost", LW_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  device_replaced_signal = g_signal_new ("device-replaced", LW_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
lw_player_init (LwPlayer *self)
{
  self->speed = 1;
  self->device = lw_device_new (device_lost_cb, device_fallback_cb, self);
}
