/* The player, through PortAudio to a null sink. Runs under with-desktop. */

#include "lw-ramp.h"
#include "lw-sink.h"
#include "lw-wait.h"
#include "playback/lw-mixer.h"
#include "playback/lw-player.h"
#include "playback/lw-stream.h"

#define INDEX(seconds) ((int) ((seconds) *LW_RAMP_RATE))

typedef struct
{
  LwPlayer *player;
  int n_losses;
  int n_changes; /* of "playing" */
  double furthest;
} Fixture;

static void
count_cb (int *count)
{
  (*count)++;
}

static void
set_up (Fixture *self, gconstpointer data)
{
  self->player = lw_player_new ();
  lw_player_set_duration (self->player, LW_RAMP_SECONDS);
  g_signal_connect_swapped (self->player, "device-lost", G_CALLBACK (count_cb), &self->n_losses);
  g_signal_connect_swapped (self->player, "notify::playing", G_CALLBACK (count_cb),
                            &self->n_changes);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_assert_finalize_object (self->player);
}

static void
load_ramp (Fixture *self)
{
  g_autoptr (LwSound) ramp = lw_ramp_new ();

  lw_player_set_sound (self->player, ramp);
}

/* The position, which must not have gone back since the last call. */
static double
advance (Fixture *self)
{
  double position = lw_player_get_position (self->player);

  g_assert_cmpfloat (position, >=, self->furthest);
  self->furthest = position;

  return position;
}

static void
await_end (Fixture *self)
{
  LW_WAIT_UNTIL (advance (self) == LW_RAMP_SECONDS && !lw_player_is_playing (self->player));
}

static void
assert_passage (GArray *passages, guint index, int start, int end)
{
  g_assert_cmpuint (index, <, passages->len);
  g_assert_cmpint (g_array_index (passages, LwPassage, index).start, ==, start);
  g_assert_cmpint (g_array_index (passages, LwPassage, index).end, ==, end);
}

static void
test_no_sound (Fixture *self, gconstpointer data)
{
  lw_player_seek (self->player, 99);
  g_assert_cmpfloat (lw_player_get_position (self->player), ==, LW_RAMP_SECONDS);
  lw_player_scrub (self->player, 1.1);
  g_assert_cmpfloat (advance (self), ==, 1.1);

  lw_player_play (self->player);
  await_end (self);
  g_assert_cmpint (self->n_changes, ==, 2);
  g_assert_cmpint (self->n_losses, ==, 0);
}

static void
test_start (Fixture *self, gconstpointer data)
{
  lw_player_set_duration (self->player, 9000);
  lw_player_seek (self->player, 9000);
  lw_player_play (self->player);
  g_assert_cmpfloat (lw_player_get_position (self->player), <, 1000);

  /* A loop draws in a position outside it, whether it is set before playing or during it. */
  lw_player_set_loop (self->player, &(LwRange){ 4000, 5000 });
  g_assert_cmpfloat_with_epsilon (lw_player_get_position (self->player), 4100, 101);
  lw_player_pause (self->player);
  lw_player_seek (self->player, 6000);
  lw_player_play (self->player);
  g_assert_cmpfloat_with_epsilon (lw_player_get_position (self->player), 4100, 101);
}

static void
test_speed (Fixture *self, gconstpointer data)
{
  gint64 began = g_get_monotonic_time ();

  lw_player_seek (self->player, LW_RAMP_SECONDS - 0.1);
  g_object_set (self->player, "speed", 0.25, NULL);
  lw_player_play (self->player);
  await_end (self);

  /* A slow machine can only add to this. */
  g_assert_cmpint (g_get_monotonic_time () - began, >, 399 * G_TIME_SPAN_MILLISECOND);
}

/* Play comes straight after the sound, long before the device can be ready. */
static void
test_play (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  g_autoptr (GArray) passages = NULL;

  load_ramp (self);
  lw_player_seek (self->player, 0.25);
  lw_player_play (self->player);
  await_end (self);
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) > 0);

  passages = lw_sink_get_passages (sink);
  assert_passage (passages, 0, INDEX (0.25), LW_RAMP_LENGTH);
  g_assert_cmpuint (passages->len, ==, 1);
  g_assert_cmpint (self->n_changes, ==, 2);
  g_assert_cmpint (self->n_losses, ==, 0);
}

static void
test_loop (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  g_autoptr (GArray) passages = NULL;

  load_ramp (self);
  lw_player_set_loop (self->player, &(LwRange){ 0.25, 0.375 });
  lw_player_play (self->player);
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (0.25)) > 4);

  passages = lw_sink_get_passages (sink);
  for (guint lap = 0; lap < 4; lap++)
    assert_passage (passages, lap, INDEX (0.25), INDEX (0.375));
  g_assert_cmpfloat (advance (self), >=, 0.25);
  g_assert_cmpfloat (self->furthest, <, 0.375);

  self->furthest = 0;
  lw_player_set_loop (self->player, NULL);
  await_end (self);
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) == 1);
}

static void
test_scrub (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  g_autoptr (GArray) passages = NULL;
  LwPassage grain;

  load_ramp (self);
  lw_player_scrub (self->player, 1);
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (1 + LW_GRAIN_SECONDS / 2)) > 0);
  LW_WAIT_UNTIL (!lw_sink_is_fed ());

  passages = lw_sink_get_passages (sink);
  g_assert_cmpuint (passages->len, ==, 1);
  grain = g_array_index (passages, LwPassage, 0);
  g_assert_cmpfloat_with_epsilon (grain.start, INDEX (1 + LW_GRAIN_FADE_SECONDS), 5);
  g_assert_cmpfloat_with_epsilon (grain.end, INDEX (1 + LW_GRAIN_SECONDS - LW_GRAIN_FADE_SECONDS),
                                  5);
  g_assert_cmpfloat (lw_player_get_position (self->player), ==, 1);
  g_assert_cmpint (self->n_changes, ==, 0);

  /* The stream has stopped for want of anything to play, and has to start again. */
  lw_player_scrub (self->player, 0.125);
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (0.125 + LW_GRAIN_SECONDS / 2)) > 0);
}

static void
test_sound_joins (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();

  lw_player_set_loop (self->player, &(LwRange){ 0.25, 0.5 });
  lw_player_play (self->player);
  load_ramp (self);
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (0.375)) > 0);

  lw_player_set_sound (self->player, NULL);
  LW_WAIT_UNTIL (!lw_sink_is_fed ());
  g_assert_true (lw_player_is_playing (self->player));
  g_assert_cmpint (self->n_losses, ==, 0);
}

static void
test_no_device (Fixture *self, gconstpointer data)
{
  lw_sink_unplug ();
  load_ramp (self);

  for (int i = 0; i < 2; i++)
    {
      self->furthest = 1;
      lw_player_scrub (self->player, 1);
      lw_player_play (self->player);
      await_end (self);
      g_assert_cmpint (self->n_losses, ==, 1);
    }

  lw_sink_plug_in ();
}

static void
test_device_goes_away (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  gint64 began = g_get_monotonic_time ();
  double lost_at;

  load_ramp (self);
  lw_player_set_duration (self->player, 9000);
  lw_player_play (self->player);
  LW_WAIT_UNTIL (advance (self) > 0.25);

  lw_sink_unplug ();
  LW_WAIT_UNTIL (advance (self) > 0 && self->n_losses > 0);
  lost_at = advance (self);
  LW_WAIT_UNTIL (advance (self) > lost_at + 0.25);
  g_assert_cmpfloat (self->furthest * G_TIME_SPAN_SECOND, <, g_get_monotonic_time () - began);
  g_assert_cmpint (self->n_changes, ==, 1);

  /* The next play finds the device again. */
  lw_player_pause (self->player);
  lw_sink_plug_in ();
  g_clear_pointer (&sink, lw_sink_free);
  sink = lw_sink_listen ();
  lw_player_seek (self->player, 1);
  lw_player_play (self->player);
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) > 0);
  g_assert_cmpint (self->n_losses, ==, 1);
}

/* Reopening the device would begin a new passage. */
static void
test_sound_swapped (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  g_autoptr (GArray) passages = NULL;
  g_autoptr (LwSound) silence = lw_sound_new ("ramp.wav", LW_RAMP_RATE, g_new0 (gint16, 1), 1);

  lw_player_set_sound (self->player, silence);
  load_ramp (self);
  lw_player_seek (self->player, 0.75);
  lw_player_play (self->player);
  for (int step = 1; step < 20; step++)
    {
      LW_WAIT_UNTIL (advance (self) > 0.75 + step * 0.02);
      load_ramp (self);
    }
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) > 0);

  passages = lw_sink_get_passages (sink);
  assert_passage (passages, 0, INDEX (0.75), LW_RAMP_LENGTH);
}

static void
test_latency (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();

  load_ramp (self);
  lw_player_set_latency (self->player, 9000);
  lw_player_seek (self->player, 1);
  lw_player_play (self->player);
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) == 1);
  g_assert_cmpfloat (lw_player_get_position (self->player), ==, 1);
  lw_player_pause (self->player);

  /* The position is at the end from the first, yet all of the sound is heard. */
  lw_player_set_latency (self->player, -0.5);
  lw_player_play (self->player);
  g_assert_cmpfloat (lw_player_get_position (self->player), ==, LW_RAMP_SECONDS);
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) == 2);
}

/* A second output, which reaches the sink even while the default one is unplugged. */
static void
add_spare_device (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *config =
    g_strdup_printf ("pcm.default { type pulse }\npcm.spare { type pulse server \"%s\" }\n",
                     g_getenv ("LW_SINK_CONTROL"));

  g_file_set_contents (g_getenv ("ALSA_CONFIG_PATH"), config, -1, &error);
  g_assert_no_error (error);
}

static void
test_chosen_device (Fixture *self, gconstpointer data)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  g_auto (GStrv) names = NULL;
  int n_fallbacks = 0;

  g_signal_connect_swapped (self->player, "device-replaced", G_CALLBACK (count_cb), &n_fallbacks);
  add_spare_device ();
  lw_sink_unplug ();
  names = lw_stream_list_devices ();
  g_assert_cmpstrv (names, ((const char *[]){ "spare", NULL }));

  lw_player_set_device (self->player, "spare");
  load_ramp (self);
  lw_player_set_loop (self->player, &(LwRange){ 0.25, 0.375 });
  lw_player_play (self->player);
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (0.3)) > 0);
  g_assert_cmpint (n_fallbacks, ==, 0);

  lw_sink_plug_in ();
  lw_player_set_device (self->player, "gone");
  lw_player_set_loop (self->player, &(LwRange){ 0.5, 0.625 });
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (0.55)) > 0 && n_fallbacks == 1);
  g_assert_cmpint (self->n_losses, ==, 0);
}

typedef void (*Test) (Fixture *self, gconstpointer data);

static void
run_with_sink (Fixture *self, gconstpointer test)
{
  if (!lw_sink_skip_if_absent ())
    ((Test) test) (self, NULL);
}

static void
add (const char *path, Test test)
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

static void
add_with_sink (const char *path, Test test)
{
  g_test_add (path, Fixture, test, set_up, run_with_sink, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add ("/player/timer/no-sound", test_no_sound);
  add ("/player/timer/start", test_start);
  add ("/player/timer/speed", test_speed);
  add_with_sink ("/player/sink/play", test_play);
  add_with_sink ("/player/sink/loop", test_loop);
  add_with_sink ("/player/sink/scrub", test_scrub);
  add_with_sink ("/player/sink/sound-joins", test_sound_joins);
  add_with_sink ("/player/sink/no-device", test_no_device);
  add_with_sink ("/player/sink/device-goes-away", test_device_goes_away);
  add_with_sink ("/player/sink/sound-swapped", test_sound_swapped);
  add_with_sink ("/player/sink/latency", test_latency);
  add_with_sink ("/player/sink/chosen-device", test_chosen_device);

  return g_test_run ();
}
