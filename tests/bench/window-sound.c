/* The sound is the tests' ramp over and over, so each sample at the sink says when it is from. */

#include "window-sound.h"

#include <math.h>
#include <sndfile.h>

#include "lw-ramp.h"
#include "window-meter.h"

#define DRIFT_SECONDS 600
#define N_FRAMES 200
#define N_SCRUBS 15

/* Records on a thread, so that drawing cannot make the sound seem late. */
typedef struct
{
  GSubprocess *recorder;
  GThread *thread;
  GMutex lock;
  double origin; /* when the ramp that is being heard began */
  double onset;  /* when silence last ended */
} Ear;

static gpointer
analyse_thread (gpointer data)
{
  Ear *self = data;
  GInputStream *pipe = g_subprocess_get_stdout_pipe (self->recorder);
  gboolean was_silent = TRUE;
  gint16 samples[16384];
  gssize size;

  while ((size = g_input_stream_read (pipe, samples, sizeof samples, NULL, NULL)) > 1)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
      gint16 last = samples[size / sizeof *samples - 1];
      double now = meter_get_wall ();

      if (last != 0)
        self->origin = now - 1e3 * lw_ramp_get_index (last) / LW_RAMP_RATE;
      if (last != 0 && was_silent)
        self->onset = now;
      was_silent = last == 0;
    }

  return NULL;
}

static void
ear_open (Ear *self)
{
  g_autoptr (GError) error = NULL;

  self->recorder = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, "parec",
                                     "--device=null.monitor", "--format=s16ne", "--rate=48000",
                                     "--channels=2", "--latency-msec=5", "--raw", NULL);
  g_assert_no_error (error);
  self->thread = g_thread_new ("ear", analyse_thread, self);
  meter_run_for (1000);
}

static void
ear_close (Ear *self)
{
  g_subprocess_force_exit (self->recorder);
  g_thread_join (self->thread);
  g_object_unref (self->recorder);
}

static double
ear_read (Ear *self, const double *field)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return *field;
}

static char *
write_ramps (double seconds)
{
  char *path = g_build_filename (g_get_tmp_dir (), "ramps.wav", NULL);
  g_autoptr (LwSound) ramp = lw_ramp_new ();
  SF_INFO info = { .samplerate = LW_RAMP_RATE,
                   .channels = 1,
                   .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
  SNDFILE *file = sf_open (path, SFM_WRITE, &info);

  g_assert_nonnull (file);
  for (int i = 0; i < seconds / LW_RAMP_SECONDS; i++)
    sf_write_short (file, ramp->samples, LW_RAMP_LENGTH);
  sf_close (file);

  return path;
}

/* By how much a frame that has just been painted is behind the sound. */
static double
measure_lag (LwWindow *window, Ear *ear)
{
  LwViewport *viewport =
    lw_timeline_get_viewport (lw_clip_page_get_timeline (lw_window_get_page (window)));
  g_autoptr (GArray) lags = g_array_new (FALSE, FALSE, sizeof (double));

  while (lags->len < N_FRAMES)
    {
      double lag;

      meter_await_frame (window);
      lag = remainder (meter_get_wall () - ear_read (ear, &ear->origin)
                         - 1e3 * lw_viewport_get_playhead (viewport),
                       1e3 * LW_RAMP_SECONDS);
      g_array_append_val (lags, lag);
    }

  return meter_get_median (lags);
}

static double
measure_scrub (LwWindow *window, Ear *ear)
{
  g_autoptr (GArray) delays = g_array_new (FALSE, FALSE, sizeof (double));

  for (int i = 0; i < N_SCRUBS; i++)
    {
      double began = meter_get_wall ();
      double delay;

      g_signal_emit_by_name (
        lw_timeline_get_viewport (lw_clip_page_get_timeline (lw_window_get_page (window))),
        "scrubbed", i * LW_RAMP_SECONDS + 0.1);
      meter_run_for (300);
      delay = ear_read (ear, &ear->onset) - began;
      delay = delay > 0 ? delay : INFINITY;
      g_array_append_val (delays, delay);
    }

  return meter_get_median (delays);
}

void
measure_sync (LwWindow *window, const char *cues)
{
  g_autofree char *sound = write_ramps (60);
  Ear ear = { 0 };

  meter_open (window, cues, sound);
  ear_open (&ear);
  meter_report ("a scrub is heard after (wall)", measure_scrub (window, &ear), 50, "ms");

  lw_player_play (lw_window_get_player (window));
  meter_run_for (500);
  meter_report ("the face is behind the sound by (wall)", measure_lag (window, &ear), 17, "ms");
  lw_player_pause (lw_window_get_player (window));
  ear_close (&ear);
}

void
measure_drift (LwWindow *window)
{
  g_autofree char *sound = write_ramps (DRIFT_SECONDS + 60);
  Ear ear = { 0 };
  double first;

  meter_open (window, sound, NULL);
  ear_open (&ear);
  lw_player_play (lw_window_get_player (window));
  meter_run_for (500);

  first = measure_lag (window, &ear);
  meter_run_for (1e3 * DRIFT_SECONDS);

  /* The sink is heard in pieces of 5 ms, so less cannot be told from none. */
  meter_report ("drift in ten minutes (wall)", measure_lag (window, &ear) - first, 5, "ms");
  ear_close (&ear);
}
