#include "audio/lw-sound-splice.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>

#include "audio/lw-sample-reader.h"
#include "io/lw-temporaries.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define BLOCK_FRAMES 4096

/* Long enough to leave no click, and too short to hear both takes at once. */
#define FADE_SECONDS 0.02

/* A Blackman-windowed sinc resamples: its zero crossings on each side, and its table's steps for
 * each of them. */
#define SINC_ZEROS 32
#define SINC_STEPS 512

typedef struct
{
  LwSampleReader *own; /* nullable */
  LwSampleReader *other;
  SF_INFO info;
  gint64 first; /* these four are in the new file's frames */
  gint64 end;
  gint64 shift;
  gint64 fade;
  double *sinc; /* %NULL if the rates are equal */
} Mix;

static void
mix_clear (Mix *self)
{
  g_clear_pointer (&self->own, lw_sample_reader_free);
  g_clear_pointer (&self->other, lw_sample_reader_free);
  g_free (self->sinc);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Mix, mix_clear)

static double *
make_sinc (void)
{
  double *table = g_new0 (double, (gsize) SINC_ZEROS *SINC_STEPS + 2);

  table[0] = 1;
  for (int i = 1; i < SINC_ZEROS * SINC_STEPS; i++)
    {
      double x = G_PI * i / SINC_STEPS;

      table[i] =
        sin (x) / x * (0.42 + 0.5 * cos (x / SINC_ZEROS) + 0.08 * cos (2 * x / SINC_ZEROS));
    }

  return table;
}

static double
get_sinc (const Mix *self, double x)
{
  double place = MIN (fabs (x), SINC_ZEROS) * SINC_STEPS;
  gsize i = place;

  return self->sinc[i] + (place - i) * (self->sinc[i + 1] - self->sinc[i]);
}

/* Adds @gain times a frame of the other sound to @frame. Unlike layouts meet through mono. */
static void
add_frame (const Mix *self, double *frame, const double *other, int n_other, double gain)
{
  double mono = 0;

  for (int i = 0; i < n_other && n_other != self->info.channels; i++)
    mono += other[i] / n_other;
  for (int i = 0; i < self->info.channels; i++)
    frame[i] += gain * (n_other == self->info.channels ? other[i] : mono);
}

/* Of a quarter turn, whose sine and cosine keep the power equal. */
static double
get_angle (const Mix *self, gint64 frame)
{
  gint64 inside = MIN (frame - self->first, self->end - 1 - frame);

  return G_PI_2 * MIN (1, (inside + 0.5) / self->fade);
}

/* Lays the other sound over the @frames from @first up to @end, which are within the range. */
static gboolean
lay_over (Mix *self, double *frames, gint64 first, gint64 end, GError **error)
{
  const SF_INFO *info = lw_sample_reader_get_info (self->other);
  double step = (double) info->samplerate / self->info.samplerate;
  double cutoff = MIN (1, 1 / step);
  gint64 reach = self->sinc != NULL ? (gint64) ceil (SINC_ZEROS / cutoff) : 0;
  gint64 origin = (gint64) floor ((first - self->shift) * step) - reach;
  gint64 count = (gint64) floor ((end - self->shift) * step) + reach + 1 - origin;
  const double *other = lw_sample_reader_peek (self->other, origin, count, error);

  for (gint64 i = first; other != NULL && i < end; i++)
    {
      double *frame = frames + (i - first) * self->info.channels;
      double place = (i - self->shift) * step;
      double angle = get_angle (self, i);
      double own_gain = angle < G_PI_2 ? cos (angle) : 0;
      double gain = angle < G_PI_2 ? sin (angle) : 1;

      for (int channel = 0; channel < self->info.channels; channel++)
        frame[channel] *= own_gain;
      for (gint64 tap = (gint64) floor (place) - reach; tap <= floor (place) + reach; tap++)
        add_frame (self, frame, other + (tap - origin) * info->channels, info->channels,
                   reach > 0 ? gain * cutoff * get_sinc (self, (tap - place) * cutoff) : gain);
    }

  return other != NULL;
}

/* A compressed sound has no depth of its own, and loses nothing more at 24 bits. */
static int
choose_encoding (int format)
{
  switch (format & SF_FORMAT_SUBMASK)
    {
    case SF_FORMAT_PCM_S8:
      return SF_FORMAT_PCM_U8;
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_PCM_16:
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
      return format & SF_FORMAT_SUBMASK;
    default:
      return SF_FORMAT_PCM_24;
    }
}

static gboolean
mix_open (Mix *self, const LwSoundSplice *splice, GCancellable *cancellable, GError **error)
{
  const SF_INFO *model;

  if ((splice->path != NULL
       && (self->own = lw_sample_reader_open (splice->path, cancellable, error)) == NULL)
      || (self->other = lw_sample_reader_open (splice->other_path, cancellable, error)) == NULL)
    return FALSE;

  model = lw_sample_reader_get_info (self->own != NULL ? self->own : self->other);
  self->info = (SF_INFO){ .samplerate = model->samplerate,
                          .channels = model->channels,
                          .format = SF_FORMAT_WAV | choose_encoding (model->format) };
  self->first = llround (splice->range.start * model->samplerate);
  self->end = llround (splice->range.end * model->samplerate);
  self->shift = llround (splice->shift * model->samplerate);
  self->fade =
    MAX (1, MIN (llround (FADE_SECONDS * model->samplerate), (self->end - self->first) / 2));
  if (lw_sample_reader_get_info (self->other)->samplerate != model->samplerate)
    self->sinc = make_sinc ();

  return TRUE;
}

static gboolean
fail_to_write (const char *stem, const char *cause, GError **error)
{
  g_autofree char *path = g_strconcat (stem, ".wav", NULL);
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot write %s: %s"), name, cause);
  return FALSE;
}

static gboolean
write_blocks (
  Mix *self, SNDFILE *file, int fd, const char *stem, GCancellable *cancellable, GError **error)
{
  gsize n_samples = (gsize) BLOCK_FRAMES * self->info.channels;
  g_autofree double *silence = g_new0 (double, n_samples);
  g_autofree double *block = g_new (double, n_samples);

  for (gint64 at = 0; !g_cancellable_set_error_if_cancelled (cancellable, error);
       at += BLOCK_FRAMES)
    {
      const double *own =
        self->own != NULL ? lw_sample_reader_peek (self->own, at, BLOCK_FRAMES, error) : silence;
      gint64 length = self->own != NULL ? lw_sample_reader_get_length (self->own) : 0;
      gint64 count = MIN (MAX (length, self->end) - at, BLOCK_FRAMES);
      gint64 first = MAX (at, self->first);
      gint64 end = MIN (at + count, self->end);

      if (own == NULL || count <= 0)
        return own != NULL;

      memcpy (block, own, n_samples * sizeof (double));
      if (first < end
          && !lay_over (self, block + (first - at) * self->info.channels, first, end, error))
        return FALSE;
      if (sf_writef_double (file, block, count) != count)
        return fail_to_write (stem, sf_strerror (file), error);
      if ((guint64) lseek (fd, 0, SEEK_CUR) >= LW_MAX_EXPORT_BYTES)
        return lw_fail (error, LW_ERROR_LIMIT, _ ("%s would pass the limit of 4 GiB"), "WAV");
    }

  return FALSE;
}

static gboolean
write_wav (Mix *self, int fd, const char *stem, GCancellable *cancellable, GError **error)
{
  SF_INFO info = self->info;
  SNDFILE *file = sf_open_fd (fd, SFM_WRITE, &info, SF_TRUE);
  gboolean is_written;
  int status;

  if (file == NULL)
    return fail_to_write (stem, sf_strerror (NULL), error);

  /* Only with clipping does libsndfile write on the scale that it reads on. The peak chunk has the
   * time of day in it. */
  sf_command (file, SFC_SET_CLIPPING, NULL, SF_TRUE);
  sf_command (file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
  is_written = write_blocks (self, file, fd, stem, cancellable, error);
  status = sf_close (file);

  return is_written && (status == 0 || fail_to_write (stem, sf_error_number (status), error));
}

static char *
move_to_free_name (const char *temporary, const char *stem, GError **error)
{
  g_autoptr (GFile) source = g_file_new_for_path (temporary);

  for (guint number = 1;; number++)
    {
      g_autofree char *path =
        number > 1 ? g_strdup_printf ("%s-%u.wav", stem, number) : g_strconcat (stem, ".wav", NULL);
      g_autoptr (GFile) target = g_file_new_for_path (path);
      g_autoptr (GError) failure = NULL;

      if (g_file_move (source, target, G_FILE_COPY_NONE, NULL, NULL, NULL, &failure))
        return g_steal_pointer (&path);
      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }
}

static int
create_temporary (char *template, const char *stem, GError **error)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();
  int fd = g_mkstemp_full (template, O_RDWR | O_CLOEXEC, 0666);

  if (fd >= 0)
    lw_temporaries_add (template);
  else
    fail_to_write (stem, g_strerror (errno), error);

  return fd;
}

static void
forget_temporary (const char *path)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();

  lw_temporaries_forget (path);
}

char *
lw_sound_splice_write (const LwSoundSplice *self,
                       const char *stem,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autofree char *folder = g_path_get_dirname (stem);
  g_autofree char *temporary = lw_temporary_dup_template (folder);
  g_auto (Mix) mix = { 0 };
  char *path = NULL;
  int fd;

  if (!mix_open (&mix, self, cancellable, error)
      || (fd = create_temporary (temporary, stem, error)) < 0)
    return NULL;

  if (write_wav (&mix, fd, stem, cancellable, error))
    path = move_to_free_name (temporary, stem, error);
  if (path == NULL)
    g_unlink (temporary);
  forget_temporary (temporary);

  return path;
}
