#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sndfile.h>
#include <sys/resource.h>
#include <unistd.h>

#include "audio/lw-decode.h"
#include "lw-test.h"

#define RATE 48000

static char *
make_path (const char *name)
{
  return g_build_filename (lw_test_make_folder (), name, NULL);
}

/* Half a second of silence and half of a tone, in the left channel of two. */
static char *
make_sound (const char *name, int format, int rate)
{
  char *path = make_path (name);
  SNDFILE *file =
    sf_open (path, SFM_WRITE, &(SF_INFO){ .samplerate = rate, .channels = 2, .format = format });

  g_assert_nonnull (file);
  for (int i = 0; i < RATE; i++)
    sf_writef_float (file, (float[]){ i < RATE / 2 ? 0 : 0.5 * sin (i / 20.0), 0 }, 1);
  sf_close (file);

  return path;
}

static char *
make_wav (const char *name)
{
  return make_sound (name, SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE);
}

static void
assert_is_that_sound (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LwSound) sound = lw_sound_load (path, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (lw_sound_is_likely (path));
  g_assert_cmpfloat_with_epsilon (lw_sound_get_duration (sound), 1, 0.03);
  g_assert_cmpint (lw_sound_get_peak (sound, 0, 0.45).max, <, 100);
  g_assert_cmpfloat_with_epsilon (lw_sound_get_peak (sound, 0.6, 0.9).max / 32768.0, 0.25, 0.02);
}

static void
assert_refused (const char *path, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lw_sound_load (path, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, path));
  lw_test_assert_matches (error->message, message);
}

typedef struct
{
  const char *name;
  int format;
} Encoding;

static const Encoding encodings[] = {
  { "16-bit.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16 },
  { "float.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT },
  { "24-bit.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24 },
  { "vorbis.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS },
  { "no-suffix", SF_FORMAT_AIFF | SF_FORMAT_PCM_16 },
};

static void
test_encoding (gconstpointer data)
{
  const Encoding *row = data;
  g_autofree char *path = make_sound (row->name, row->format, RATE);
  double duration;

  assert_is_that_sound (path);
  g_assert_true (lw_sound_probe (path, FALSE, &duration, NULL));
  g_assert_cmpfloat (duration, ==, 1);
}

static void
test_opposite_channels (void)
{
  g_autofree char *path = make_path ("balanced.wav");
  SF_INFO info = { .samplerate = RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
  SNDFILE *file = sf_open (path, SFM_WRITE, &info);

  for (int i = 0; i < RATE; i++)
    {
      float sample = i < RATE / 2 ? 0 : 0.25 * sin (i / 20.0);

      sf_writef_float (file, (float[]){ sample, -0.9F * sample }, 1);
    }
  sf_close (file);

  assert_is_that_sound (path);
}

static void
test_video (void)
{
  g_autofree char *ffmpeg = g_find_program_in_path ("ffmpeg");
  g_autofree char *wav = make_wav ("a.wav");
  g_autofree char *video = make_path ("a.mov");
  g_autoptr (GSubprocess) process = NULL;

  if (ffmpeg == NULL)
    {
      g_test_skip ("ffmpeg is not installed");
      return;
    }

  process =
    g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, ffmpeg, "-v", "error", "-f", "lavfi", "-i",
                      "color=s=16x16:d=1", "-i", wav, "-c:v", "mjpeg", "-c:a", "aac", video, NULL);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  assert_is_that_sound (video);

  g_assert_no_errno (truncate (video, 100));
  assert_refused (video, "*cut short*");
}

static void
test_video_without_ffmpeg (void)
{
  g_autofree char *search_path = g_strdup (g_getenv ("PATH"));
  g_autofree char *video = make_path ("a.mov");

  g_assert_true (g_file_set_contents (video, "\0\0\0\14ftypqt  ", 12, NULL));
  g_setenv ("PATH", lw_test_make_folder (), TRUE);
  assert_refused (video, "*needs ffmpeg*save the sound as a WAV*");
  g_setenv ("PATH", search_path, TRUE);
}

static void
test_damaged (void)
{
  g_autofree char *wav = make_wav ("a.wav");
  g_autofree char *flac = make_sound ("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, RATE);

  g_assert_no_errno (truncate (wav, 44));
  assert_refused (wav, "*cut short*");
  g_assert_no_errno (truncate (wav, 10));
  assert_refused (wav, "*cannot be read: *");
  g_assert_no_errno (truncate (flac, 3000));
  assert_refused (flac, "*cut short*");
}

static void
test_empty (void)
{
  g_autofree char *path = make_path ("a.wav");
  SF_INFO info = { .samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };

  sf_close (sf_open (path, SFM_WRITE, &info));
  assert_refused (path, "*has no samples");
}

static void
test_too_long (void)
{
  g_autofree char *path = make_sound ("slow.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 2);

  assert_refused (path, "*limit of 6 hours");
}

#define LONG_LENGTH (LW_MOST_SAMPLES_IN_MEMORY + (gsize) 3 * RATE + 7)

static gint16
get_sawtooth (gsize i)
{
  return (gint16) ((int) (i % 20011) - 10005);
}

typedef struct
{
  const char *name;
  int encoding;
  float level; /* of the sawtooth's tips */
  double gain; /* from the sawtooth to the sound */
} LongSound;

static const LongSound long_sounds[] = {
  { "16-bit", SF_FORMAT_PCM_16, 10005 / 32767.0f, 1 },
  { "too-loud", SF_FORMAT_FLOAT, 4, 32767 / 10005.0 },
};

/* Such a sound lies on disk, and is the same by every way of reading it. */
static void
test_long (gconstpointer data)
{
  const LongSound *row = data;
  g_autofree char *path = make_path ("long.wav");
  SF_INFO info = { .samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | row->encoding };
  SNDFILE *file = sf_open (path, SFM_WRITE, &info);
  g_autofree float *written = g_new (float, LONG_LENGTH);
  g_autofree gint16 *copy = g_new (gint16, LONG_LENGTH + 2);
  g_autoptr (LwSound) sound = NULL;
  g_autoptr (LwSound) held = NULL;

  for (gsize i = 0; i < LONG_LENGTH; i++)
    written[i] = row->level * (float) get_sawtooth (i) / 10005;
  sf_write_float (file, written, LONG_LENGTH);
  sf_close (file);

  sound = lw_sound_load (path, NULL, NULL);
  g_assert_cmpuint (sound->n_samples, ==, LONG_LENGTH);
  lw_sound_read (sound, -1, LONG_LENGTH + 2, copy);
  g_assert_cmpint (copy[0], ==, 0);
  g_assert_cmpint (copy[LONG_LENGTH + 1], ==, 0);
  for (gsize i = 0; i < LONG_LENGTH; i += 97)
    g_assert_cmpfloat_with_epsilon (copy[i + 1], row->gain * get_sawtooth (i), 1.5);

  lw_sound_keep_ready (sound, 10, 20);
  g_assert_cmpmem (sound->samples, 2 * LONG_LENGTH, copy + 1, 2 * LONG_LENGTH);

  held = lw_sound_new (path, RATE, g_memdup2 (copy + 1, 2 * LONG_LENGTH), LONG_LENGTH);
  g_assert_cmpmem (sound->loudness, sound->n_loudness * sizeof (float), held->loudness,
                   held->n_loudness * sizeof (float));
}

static void
test_full_disk (void)
{
  g_autoptr (LwSampleStore) store = lw_sample_store_new ();
  g_autofree gint16 *samples = g_new (gint16, LONG_LENGTH);
  gsize half = LW_MOST_SAMPLES_IN_MEMORY + RATE;
  struct rlimit usual;

  for (gsize i = 0; i < LONG_LENGTH; i++)
    samples[i] = get_sawtooth (i);
  g_assert_true (lw_sample_store_write (store, 0, samples, half, NULL));

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 2 * half + 101, usual.rlim_max }));
  g_assert_true (lw_sample_store_write (store, half, samples + half, LONG_LENGTH - half, NULL));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_assert_true (lw_sample_store_finish (store, NULL));
  g_assert_cmpmem (lw_sample_store_get_array (store), 2 * lw_sample_store_get_length (store),
                   samples, 2 * LONG_LENGTH);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/decode", encodings, test_encoding);
  g_test_add_func ("/decode/opposite-channels", test_opposite_channels);
  g_test_add_func ("/decode/video", test_video);
  g_test_add_func ("/decode/video-without-ffmpeg", test_video_without_ffmpeg);
  g_test_add_func ("/decode/damaged", test_damaged);
  g_test_add_func ("/decode/empty", test_empty);
  g_test_add_func ("/decode/too-long", test_too_long);
  lw_test_add_table ("/decode/long", long_sounds, test_long);
  g_test_add_func ("/decode/full-disk", test_full_disk);

  return g_test_run ();
}
