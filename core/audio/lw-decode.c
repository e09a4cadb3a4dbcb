#include "audio/lw-decode.h"

#include <math.h>
#include <sndfile.h>

#include "io/lw-input.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define CHUNK_SAMPLES 65536
#define FFMPEG_RATE 48000

/* Channels cancel if their sum has less than this of the first one's energy. */
#define CANCELLED_ENERGY 0.25
#define PROBE_STRIDE 61

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SNDFILE, sf_close)

const char *const lw_sound_suffixes[] = { ".wav",  ".flac", ".aiff", ".aif", ".ogg", ".oga",
                                          ".opus", ".mp3",  ".caf",  ".au",  ".w64", ".m4a",
                                          ".mov",  ".mp4",  ".aac",  NULL };

/* Mono samples, as they arrive. */
typedef struct
{
  gint16 *samples;
  gsize length;
  gsize capacity;
  int rate;
} Recording;

static void
recording_clear (Recording *self)
{
  g_free (self->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Recording, recording_clear)

static gboolean
fail_too_long (GError **error)
{
  return lw_fail (error, LW_ERROR_LIMIT, _ ("the sound is longer than the limit of %d hours"),
                  LW_MAX_HOURS);
}

/* Makes room for one more chunk. Headers overstate lengths, so only what arrives is counted. */
static gboolean
recording_reserve (Recording *self, GError **error)
{
  gint16 *samples;

  if (self->length > LW_MAX_SECONDS * self->rate)
    return fail_too_long (error);
  if (self->length + CHUNK_SAMPLES <= self->capacity)
    return TRUE;

  self->capacity = self->length + self->length / 4 + CHUNK_SAMPLES;
  samples = g_try_renew (gint16, self->samples, self->capacity);
  if (samples == NULL)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("there is not enough memory for the sound"));

  self->samples = samples;
  return TRUE;
}

static gint16
mix_down (const float *frame, int n_channels)
{
  float sum = 0;

  for (int i = 0; i < n_channels; i++)
    sum += frame[i];
  sum *= 32768.0f / n_channels;

  return isnan (sum) ? 0 : CLAMP (sum, G_MININT16, G_MAXINT16);
}

/* A balanced microphone on a stereo input gives one channel and its opposite. */
static gboolean
channels_cancel (const float *frames, sf_count_t n_frames, int n_channels)
{
  double alone = 0, together = 0;

  for (sf_count_t i = 0; n_channels == 2 && i < n_frames; i += PROBE_STRIDE)
    {
      double left = frames[2 * i], sum = left + frames[2 * i + 1];

      alone += left * left;
      together += sum * sum;
    }

  return together < CANCELLED_ENERGY * alone;
}

/* Returns how many samples it put in @samples. 16-bit mono is already what a sound holds. */
static sf_count_t
read_chunk (SNDFILE *file, const SF_INFO *info, float *scratch, gint16 *samples)
{
  sf_count_t count;
  int n_mixed;

  if (info->channels == 1 && (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16)
    return sf_readf_short (file, samples, CHUNK_SAMPLES);

  count = sf_readf_float (file, scratch, CHUNK_SAMPLES / info->channels);
  n_mixed = channels_cancel (scratch, count, info->channels) ? 1 : info->channels;
  for (sf_count_t i = 0; i < count; i++)
    samples[i] = mix_down (scratch + i * info->channels, n_mixed);

  return count;
}

static gboolean
read_sndfile (
  Recording *self, SNDFILE *file, const SF_INFO *info, GCancellable *cancellable, GError **error)
{
  g_autofree float *scratch = g_new (float, CHUNK_SAMPLES);
  sf_count_t count;

  self->rate = info->samplerate;
  if (info->frames != SF_COUNT_MAX && info->frames > LW_MAX_SECONDS * self->rate)
    return fail_too_long (error);

  do
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !recording_reserve (self, error))
        return FALSE;

      count = read_chunk (file, info, scratch, self->samples + self->length);
      self->length += MAX (count, 0);
    }
  while (count > 0 && sf_error (file) == SF_ERR_NO_ERROR);

  /* A tag after the last sample can upset a decoder, and does no harm. */
  return sf_error (file) == SF_ERR_NO_ERROR || (sf_count_t) self->length >= info->frames
         || lw_fail (error, LW_ERROR_SYNTAX, _ ("the sound is damaged after %.1f s: %s"),
                     (double) self->length / self->rate, sf_strerror (file));
}

static gboolean
read_pipe (Recording *self, GInputStream *stream, GCancellable *cancellable, GError **error)
{
  gsize size;

  do
    {
      if (!recording_reserve (self, error)
          || !g_input_stream_read_all (stream, self->samples + self->length,
                                       CHUNK_SAMPLES * sizeof (gint16), &size, cancellable, error))
        return FALSE;
      self->length += size / sizeof (gint16);
    }
  while (size > 0);

  return TRUE;
}

static gboolean
read_ffmpeg (Recording *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("ffmpeg");
  /* The prefix keeps a name such as "http:x.mov" or "-y.mov" a file name. */
  g_autofree char *source = g_strconcat ("file:", path, NULL);
  g_autoptr (GSubprocess) process = NULL;

  if (program == NULL)
    return lw_fail (
      error, LW_ERROR_UNSUPPORTED,
      _ (
        "reading the sound in this file needs ffmpeg; install it, or save the sound as a WAV of the same name from a video or audio editor"));

  self->rate = FFMPEG_RATE;
  process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                              error, program, "-nostdin", "-protocol_whitelist", "file", "-i",
                              source, "-vn", "-ac", "1", "-ar", G_STRINGIFY (FFMPEG_RATE), "-f",
                              G_BYTE_ORDER == G_LITTLE_ENDIAN ? "s16le" : "s16be", "-", NULL);
  if (process == NULL)
    return FALSE;

  if (!read_pipe (self, g_subprocess_get_stdout_pipe (process), cancellable, error))
    {
      g_subprocess_force_exit (process);
      return FALSE;
    }

  return g_subprocess_wait_check (process, NULL, NULL)
         || lw_fail (error, LW_ERROR_SYNTAX,
                     _ ("ffmpeg found no sound that it can read in this file"));
}

static gboolean
has_suffix_in (const char *path, const char *const *suffixes)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = g_ascii_strdown (dot ? dot : "", -1);

  return g_strv_contains (suffixes, suffix);
}

gboolean
lw_sound_has_suffix (const char *path)
{
  return has_suffix_in (path, lw_sound_suffixes);
}

static gboolean
needs_ffmpeg (const char *path)
{
  static const char *const suffixes[] = { ".m4a", ".mov", ".mp4", ".aac", NULL };

  return has_suffix_in (path, suffixes);
}

static gboolean
read_any (Recording *self, const char *path, GCancellable *cancellable, GError **error)
{
  SF_INFO info = { 0 };
  g_autoptr (SNDFILE) file = sf_open (path, SFM_READ, &info);

  if (file != NULL)
    return read_sndfile (self, file, &info, cancellable, error);
  if (needs_ffmpeg (path))
    return read_ffmpeg (self, path, cancellable, error);

  return lw_fail (error, LW_ERROR_SYNTAX, _ ("the sound cannot be read: %s"), sf_strerror (NULL));
}

LwSound *
lw_sound_load (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_auto (Recording) recording = { 0 };

  if (!lw_input_check_path (path, NULL, error))
    return NULL;

  if (read_any (&recording, path, cancellable, error))
    {
      if (recording.length > 0)
        return lw_sound_new (
          path, recording.rate,
          g_renew (gint16, g_steal_pointer (&recording.samples), recording.length),
          recording.length);
      g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("the sound has no samples"));
    }

  g_prefix_error (error, "%s: ", name);
  return NULL;
}

double
lw_sound_probe_duration (const char *path)
{
  SF_INFO info = { 0 };
  g_autoptr (SNDFILE) file = sf_open (path, SFM_READ, &info);

  return file != NULL && info.frames != SF_COUNT_MAX ? (double) info.frames / info.samplerate : -1;
}

gboolean
lw_sound_is_likely (const char *path)
{
  SF_INFO info = { 0 };
  g_autoptr (SNDFILE) file = NULL;
  g_autoptr (FILE) stream = NULL;
  char start[2];

  if (lw_sound_has_suffix (path))
    return TRUE;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  /* UTF-16's byte-order mark is also the sync word of an MPEG frame. */
  stream = fopen (path, "rbe");
  if (stream == NULL || fread (start, sizeof start, 1, stream) != 1
      || memcmp (start, "\xff\xfe", sizeof start) == 0)
    return FALSE;

  file = sf_open (path, SFM_READ, &info);
  return file != NULL;
}
