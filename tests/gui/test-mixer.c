/* The parts of playback that need no device, sample by sample. */

#include <math.h>

#include "lw-ramp.h"
#include "playback/lw-mixer.h"
#include "playback/lw-stopwatch.h"
#include "playback/lw-triple-buffer.h"

#define RATE LW_RAMP_RATE
#define GRAIN ((int) ceil (LW_GRAIN_SECONDS * RATE))
#define GRAIN_FADE ((int) ceil (LW_GRAIN_FADE_SECONDS * RATE))
#define CROSS_FADE ((int) ceil (LW_CROSS_FADE_SECONDS * RATE))
#define TONE_LEVEL 10000

typedef struct
{
  LwSound *sound;
  LwMixer mixer;
  guint run;
  gint16 heard[4 * RATE];
  int n_heard;
} Bench;

static Bench *
bench_new (LwSound *sound, int rate)
{
  Bench *self = g_new0 (Bench, 1);

  self->sound = sound;
  lw_mixer_init (&self->mixer, sound, rate);

  return self;
}

static void
bench_free (Bench *self)
{
  lw_sound_unref (self->sound);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Bench, bench_free)

static void
send_command (Bench *self, LwMixerCommandKind kind, LwPlaybackRange range)
{
  lw_mixer_send_command (&self->mixer, &(LwMixerCommand){ kind, ++self->run, range });
}

static LwPlaybackRange
from (double start)
{
  return (LwPlaybackRange){ .start = start, .speed = 1, .end = LW_RAMP_LENGTH };
}

/* In buffers of an awkward size, which nothing may depend on. */
static void
render (Bench *self, int n_frames)
{
  g_assert_cmpuint (self->n_heard + n_frames, <=, G_N_ELEMENTS (self->heard));

  while (n_frames > 0)
    {
      int n = MIN (n_frames, 173);

      lw_mixer_render (&self->mixer, self->heard + self->n_heard, n);
      self->n_heard += n;
      n_frames -= n;
    }
}

static void
assert_ramp (const Bench *self, int first, int last, int index)
{
  for (int i = first; i < last; i++)
    g_assert_cmpint (self->heard[i], ==, lw_ramp_get_sample (index + i - first));
}

static void
assert_silent_from (const Bench *self, int first)
{
  g_assert_cmpint (first, <, self->n_heard);

  for (int i = first; i < self->n_heard; i++)
    g_assert_cmpint (self->heard[i], ==, 0);
}

static void
assert_no_click (const Bench *self, int first)
{
  for (int i = first + 1; i < self->n_heard; i++)
    g_assert_cmpint (ABS (self->heard[i] - self->heard[i - 1]), <, 600);
}

static double
get_tone (double pitch, double time)
{
  return TONE_LEVEL * sin (2 * G_PI * pitch * time);
}

/* One second, silent until @onset. */
static LwSound *
make_tone (int rate, double pitch, double onset)
{
  gint16 *samples = g_new0 (gint16, rate);

  for (int i = (int) (onset * rate); i < rate; i++)
    samples[i] = (gint16) lround (get_tone (pitch, (double) i / rate));

  return lw_sound_new ("tone.wav", rate, samples, rate);
}

static void
test_exact (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);

  g_assert_true (lw_mixer_is_idle (&bench->mixer));
  send_command (bench, LW_MIXER_COMMAND_PLAY, from (1234));
  render (bench, LW_RAMP_LENGTH);

  assert_ramp (bench, 0, LW_RAMP_LENGTH - 1234, 1234);
  assert_silent_from (bench, LW_RAMP_LENGTH - 1234);
}

static void
test_offset (void)
{
  g_autoptr (LwSound) ramp = lw_ramp_new ();
  g_autoptr (Bench) late = bench_new (lw_sound_new_at (ramp, 0.01), RATE);
  g_autoptr (Bench) early = bench_new (lw_sound_new_at (late->sound, -0.01), RATE);

  send_command (late, LW_MIXER_COMMAND_PLAY, from (0));
  render (late, 2000);
  g_assert_cmpint (late->heard[RATE / 100 - 1], ==, 0);
  assert_ramp (late, RATE / 100, 2000, 0);

  send_command (early, LW_MIXER_COMMAND_PLAY, from (0));
  render (early, LW_RAMP_LENGTH);
  assert_ramp (early, 0, LW_RAMP_LENGTH - RATE / 100, RATE / 100);
  assert_silent_from (early, LW_RAMP_LENGTH - RATE / 100);
  g_assert_true (early->sound->samples == ramp->samples);
}

static void
test_end_within_sound (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);

  send_command (bench, LW_MIXER_COMMAND_PLAY, (LwPlaybackRange){ .speed = 1, .end = 500 });
  render (bench, 1000);

  assert_ramp (bench, 0, 500, 0);
  assert_silent_from (bench, 500);
}

static void
test_end_after_sound (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);

  send_command (bench, LW_MIXER_COMMAND_PLAY,
                (LwPlaybackRange){ .start = LW_RAMP_LENGTH - 10, .speed = 1, .end = 1e9 });
  render (bench, 1000);

  assert_ramp (bench, 0, 10, LW_RAMP_LENGTH - 10);
  assert_silent_from (bench, 10);
  g_assert_false (lw_mixer_is_idle (&bench->mixer));
}

static void
test_loop (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);
  LwPlaybackRange range = from (700);

  range.loop_start = 1000;
  range.loop_end = 2001;
  send_command (bench, LW_MIXER_COMMAND_PLAY, range);
  render (bench, 300 + 50 * 1001);

  assert_ramp (bench, 0, 300, 700);
  for (int lap = 0; lap < 50; lap++)
    assert_ramp (bench, 300 + lap * 1001, 300 + (lap + 1) * 1001, 1000);
}

/* The playhead, from which a change of range is planned, is behind the mixer by the latency. */
static void
test_change_of_range (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);
  LwPlaybackRange range = { .start = 900, .since = 800, .speed = 1, .end = 9000, .loop_end = 5000 };

  send_command (bench, LW_MIXER_COMMAND_PLAY, from (100));
  render (bench, 2000);
  lw_mixer_send_command (&bench->mixer,
                         &(LwMixerCommand){ LW_MIXER_COMMAND_PLAY, bench->run, range });
  render (bench, 4000);

  assert_ramp (bench, 0, 4900, 100);
  assert_ramp (bench, 4900, 6000, 0);
}

static void
test_jump_and_pause (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);

  send_command (bench, LW_MIXER_COMMAND_PLAY, from (0));
  render (bench, 1000);
  send_command (bench, LW_MIXER_COMMAND_PLAY, from (50000));
  render (bench, 1000);
  send_command (bench, LW_MIXER_COMMAND_SILENCE, from (0));
  render (bench, 1000);

  assert_ramp (bench, 1000 + CROSS_FADE, 2000, 50000 + CROSS_FADE);
  assert_silent_from (bench, 2000 + CROSS_FADE);
  assert_no_click (bench, 0);
  g_assert_true (lw_mixer_is_idle (&bench->mixer));
}

static void
test_grain (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);

  send_command (bench, LW_MIXER_COMMAND_GRAIN, from (5000));
  g_assert_false (lw_mixer_is_idle (&bench->mixer));
  render (bench, 2 * GRAIN);

  g_assert_cmpint (bench->heard[0], ==, 0);
  assert_ramp (bench, GRAIN_FADE, GRAIN - GRAIN_FADE, 5000 + GRAIN_FADE);
  assert_silent_from (bench, GRAIN);
  assert_no_click (bench, 0);
  g_assert_true (lw_mixer_is_idle (&bench->mixer));
}

static void
test_grains_never_queue (void)
{
  g_autoptr (Bench) bench = bench_new (lw_ramp_new (), RATE);
  int last;

  for (int i = 0; i < 100; i++)
    {
      send_command (bench, LW_MIXER_COMMAND_GRAIN, from (i % 2 == 0 ? 1000 : 55000));
      render (bench, 1 + i * 7);
    }

  last = bench->n_heard;
  send_command (bench, LW_MIXER_COMMAND_GRAIN, from (20000));
  send_command (bench, LW_MIXER_COMMAND_GRAIN, from (40000));
  render (bench, 3 * GRAIN);

  assert_ramp (bench, last + GRAIN_FADE, last + GRAIN - GRAIN_FADE, 40000 + GRAIN_FADE);
  assert_silent_from (bench, last + GRAIN);
  assert_no_click (bench, 0);
}

static void
test_other_rate (void)
{
  g_autoptr (Bench) bench = bench_new (make_tone (22050, 440, 0), RATE);

  send_command (bench, LW_MIXER_COMMAND_PLAY, (LwPlaybackRange){ .speed = 1, .end = 22050 });
  render (bench, RATE + 100);

  for (int i = 10; i < RATE - 10; i++)
    g_assert_cmpfloat_with_epsilon (bench->heard[i], get_tone (440, (double) i / RATE), 3);
  assert_silent_from (bench, RATE);
}

typedef struct
{
  const char *path;
  double speed;
  double pitch;
  int rate;
} Slow;

static const Slow slows[] = {
  { "/mixer/slow/half", 0.5, 220, RATE },
  { "/mixer/slow/quarter", 0.25, 220, RATE },
  { "/mixer/slow/deep-voice", 0.5, 85, RATE },
  { "/mixer/slow/other-rate", 0.25, 170, 16000 },
};

/* A tone starts and ends later, but keeps its pitch, and its level: pieces that were joined out
 * of step would cancel. */
static void
test_slow (gconstpointer data)
{
  const Slow *slow = data;
  g_autoptr (Bench) bench = bench_new (make_tone (slow->rate, slow->pitch, 0.2), RATE);
  int onset = (int) (0.2 / slow->speed * RATE);
  int end = (int) (0.8 / slow->speed * RATE);
  int blur = (int) (0.025 / slow->speed * RATE);
  int period = (int) (RATE / slow->pitch);
  int n_waves = 0;

  send_command (bench, LW_MIXER_COMMAND_PLAY,
                (LwPlaybackRange){ .speed = slow->speed, .end = 0.8 * slow->rate });
  render (bench, end + 100);

  for (int i = 0; i < onset - blur; i++)
    g_assert_cmpint (bench->heard[i], ==, 0);
  assert_silent_from (bench, end + 1);

  for (int i = onset + blur; i < end - period; i += period)
    {
      int peak = 0;

      for (int j = i; j < i + period; j++)
        peak = MAX (peak, bench->heard[j]);
      g_assert_cmpfloat_with_epsilon (peak, TONE_LEVEL, 0.02 * TONE_LEVEL);
    }

  for (int i = end - RATE; i < end; i++)
    n_waves += bench->heard[i - 1] < 0 && bench->heard[i] >= 0;
  g_assert_cmpfloat_with_epsilon (n_waves, slow->pitch, 2);
}

static void
test_stopwatch (void)
{
  LwStopwatch watch;

  lw_stopwatch_start (&watch, 2, 100);

  /* The device is still on the run before, and then the first frame is not yet heard. */
  g_assert_cmpfloat (lw_stopwatch_read (&watch, &(LwProgress){ 1, 90, 11 }, 100.5), ==, 0);
  g_assert_cmpfloat (lw_stopwatch_read (&watch, &(LwProgress){ 2, 101, 1 }, 100.75), ==, 0);

  /* It moves between callbacks, but not back, and not past what the device was given. */
  g_assert_cmpfloat (lw_stopwatch_read (&watch, &(LwProgress){ 2, 101, 1 }, 101.25), ==, 0.25);
  g_assert_cmpfloat (lw_stopwatch_read (&watch, &(LwProgress){ 2, 101, 1 }, 101.5), ==, 0.5);
  g_assert_cmpfloat (lw_stopwatch_read (&watch, &(LwProgress){ 2, 101.25, 1 }, 101.5), ==, 0.5);
  g_assert_cmpfloat (lw_stopwatch_read (&watch, &(LwProgress){ 2, 101.25, 1 }, 110), ==, 1);

  /* With the device gone it goes on from there. */
  g_assert_cmpfloat (lw_stopwatch_read (&watch, NULL, 110.5), ==, 1.5);
}

#define N_LETTERS 200000

typedef struct
{
  LwTripleBuffer buffer;
  int values[LW_TRIPLE_BUFFER_SLOTS][8];
} Exchange;

static gpointer
write_values (gpointer data)
{
  Exchange *exchange = data;

  for (int number = 1; number <= N_LETTERS; number++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (*exchange->values); i++)
        exchange->values[exchange->buffer.writing][i] = number;
      lw_triple_buffer_publish (&exchange->buffer);
    }

  return NULL;
}

/* Values may be missed, but each arrives whole, in sequence, and the last one always. */
static void
test_triple_buffer (void)
{
  Exchange exchange = { 0 };
  GThread *writer;

  lw_triple_buffer_init (&exchange.buffer);
  g_assert_false (lw_triple_buffer_fetch (&exchange.buffer));
  writer = g_thread_new ("writer", write_values, &exchange);

  for (int latest = 0; latest < N_LETTERS; g_thread_yield ())
    if (lw_triple_buffer_fetch (&exchange.buffer))
      {
        const int *value = exchange.values[exchange.buffer.reading];

        g_assert_cmpint (value[0], >, latest);
        latest = value[0];
        for (gsize i = 1; i < G_N_ELEMENTS (*exchange.values); i++)
          g_assert_cmpint (value[i], ==, latest);
      }

  g_thread_join (writer);
  g_assert_false (lw_triple_buffer_fetch (&exchange.buffer));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/mixer/exact", test_exact);
  g_test_add_func ("/mixer/offset", test_offset);
  g_test_add_func ("/mixer/end-within-sound", test_end_within_sound);
  g_test_add_func ("/mixer/end-after-sound", test_end_after_sound);
  g_test_add_func ("/mixer/loop", test_loop);
  g_test_add_func ("/mixer/change-of-range", test_change_of_range);
  g_test_add_func ("/mixer/jump-and-pause", test_jump_and_pause);
  g_test_add_func ("/mixer/grain", test_grain);
  g_test_add_func ("/mixer/grains-never-queue", test_grains_never_queue);
  g_test_add_func ("/mixer/other-rate", test_other_rate);
  for (gsize i = 0; i < G_N_ELEMENTS (slows); i++)
    g_test_add_data_func (slows[i].path, &slows[i], test_slow);
  g_test_add_func ("/stopwatch", test_stopwatch);
  g_test_add_func ("/triple-buffer", test_triple_buffer);

  return g_test_run ();
}
