#include "audio/lw-sample-reader.h"

#include "audio/lw-container.h"
#include "audio/lw-decode.h"
#include "audio/lw-ffmpeg.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define BLOCK_FRAMES 8192

struct LwSampleReader
{
  char *path;
  LwContainer *container;
  SF_INFO info;

  LwPartReader *part; /* either this is set, */
  guint next_part;
  GSubprocess *process; /* or these two */
  SNDFILE *pipe;

  gsize lead;      /* the silent frames that are yet to come before the decoder's */
  GArray *decoded; /* of double: the frames before @position that may still be asked for */
  gint64 position;
  gboolean has_ended;
  GArray *lent;
};

static gboolean
open_next_part (LwSampleReader *self, GError **error)
{
  const LwSoundPart *part = &g_array_index (self->container->parts, LwSoundPart, self->next_part++);

  g_clear_pointer (&self->part, lw_part_reader_free);
  self->part = lw_part_reader_open (self->path, self->container->file, part, error);
  self->lead = part->lead;

  return self->part != NULL;
}

LwSampleReader *
lw_sample_reader_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwSampleReader) self = g_new0 (LwSampleReader, 1);
  double duration;

  self->path = g_strdup (path);
  self->decoded = g_array_new (FALSE, TRUE, sizeof (double));
  self->lent = g_array_new (FALSE, TRUE, sizeof (double));
  if (!lw_sound_probe (path, FALSE, &duration, error))
    return NULL;

  self->container = lw_container_open (path);
  if (self->container == NULL)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("the file cannot be opened"));
      return NULL;
    }

  if (!self->container->needs_ffmpeg
      && open_next_part (self, self->container->demuxer == NULL ? error : NULL))
    self->info = self->part->info;
  else if (self->container->demuxer != NULL)
    self->pipe = lw_ffmpeg_open (path, self->container->demuxer, &self->process, &self->info,
                                 &self->lead, cancellable, error);

  if (self->pipe != NULL)
    self->info.format = 0;

  return self->part != NULL || self->pipe != NULL ? g_steal_pointer (&self) : NULL;
}

void
lw_sample_reader_free (LwSampleReader *self)
{
  if (self->process != NULL)
    g_subprocess_force_exit (self->process);
  g_clear_pointer (&self->pipe, sf_close);
  g_clear_object (&self->process);
  g_clear_pointer (&self->part, lw_part_reader_free);
  g_clear_pointer (&self->container, lw_container_free);
  g_array_unref (self->decoded);
  g_array_unref (self->lent);
  g_free (self->path);
  g_free (self);
}

const SF_INFO *
lw_sample_reader_get_info (const LwSampleReader *self)
{
  return &self->info;
}

gint64
lw_sample_reader_get_length (const LwSampleReader *self)
{
  return self->has_ended ? self->position : G_MAXINT64;
}

/* The decoder has run out. */
static gboolean
move_on (LwSampleReader *self, GError **error)
{
  if (self->pipe != NULL)
    {
      self->has_ended = TRUE;
      return g_subprocess_wait_check (self->process, NULL, error);
    }
  if (sf_error (self->part->decoder) != SF_ERR_NO_ERROR)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the sound cannot be read: %s"),
                    sf_strerror (self->part->decoder));

  self->has_ended = self->next_part == self->container->parts->len;
  if (self->has_ended)
    return TRUE;
  if (!open_next_part (self, error))
    return FALSE;

  return (self->part->info.samplerate == self->info.samplerate
          && self->part->info.channels == self->info.channels)
         || lw_fail (error, LW_ERROR_UNSUPPORTED,
                     _ ("the sound changes its rate or its channels; save it as a WAV first"));
}

static gboolean
decode_block (LwSampleReader *self, GError **error)
{
  gsize n_channels = self->info.channels;
  gsize old_size = self->decoded->len;
  gsize count = MIN (self->lead, BLOCK_FRAMES);

  g_array_set_size (self->decoded, old_size + BLOCK_FRAMES * n_channels);
  if (count > 0)
    self->lead -= count;
  else
    count = sf_readf_double (self->pipe != NULL ? self->pipe : self->part->decoder,
                             &g_array_index (self->decoded, double, old_size), BLOCK_FRAMES);

  g_array_set_size (self->decoded, old_size + count * n_channels);
  self->position += (gint64) count;

  return count > 0 || move_on (self, error);
}

/* Forgets what comes before @first, and returns where the rest begins. */
static gint64
drop_before (LwSampleReader *self, gint64 first)
{
  gint64 n_held = self->decoded->len / self->info.channels;
  gint64 n_dropped = CLAMP (first - (self->position - n_held), 0, n_held);

  if (n_dropped > 0)
    g_array_remove_range (self->decoded, 0, n_dropped * self->info.channels);

  return self->position - n_held + n_dropped;
}

const double *
lw_sample_reader_peek (LwSampleReader *self, gint64 first, gsize count, GError **error)
{
  gsize n_channels = self->info.channels;
  gint64 end = first + (gint64) count;
  gint64 start = drop_before (self, first);

  while (self->position < end && !self->has_ended)
    {
      if (!decode_block (self, error))
        return NULL;
      start = drop_before (self, first);
    }

  g_array_set_size (self->lent, 0);
  g_array_set_size (self->lent, count * n_channels);
  end = MIN (end, self->position);
  if (start >= first && start < end)
    memcpy (&g_array_index (self->lent, double, (start - first) * n_channels), self->decoded->data,
            (end - start) * n_channels * sizeof (double));

  return (const double *) (gpointer) self->lent->data;
}
