#include "formats/pictures/lw-soundtrack.h"

#include <math.h>

#include "audio/lw-sample-reader.h"

#define BLOCK_FRAMES 8192

/* Lossy codecs overshoot full scale by less. A louder sound would clip, whereas its mix was
 * lowered. */
#define MAX_LEVEL 1.5

static GBytes *
cut_mix (const LwSound *sound, gsize first, gsize count)
{
  gint16 *samples = g_new (gint16, count);

  lw_sound_read (sound, (gint64) first, count, samples);
  for (gsize i = 0; i < count; i++)
    samples[i] = GINT16_TO_LE (samples[i]);

  return g_bytes_new_take (samples, count * sizeof *samples);
}

/* Returns %NULL if the mix would serve better. */
static GBytes *
cut_stereo (LwSampleReader *reader, gsize first, gsize count, GCancellable *cancellable)
{
  g_autofree gint16 *samples = g_new (gint16, 2 * count);

  for (gsize done = 0; done < count; done += BLOCK_FRAMES)
    {
      gsize length = MIN (count - done, BLOCK_FRAMES);
      const double *block = lw_sample_reader_peek (reader, (gint64) (first + done), length, NULL);

      if (block == NULL || g_cancellable_is_cancelled (cancellable))
        return NULL;

      for (gsize i = 0; i < 2 * length; i++)
        {
          if (isnan (block[i]) || fabs (block[i]) > MAX_LEVEL)
            return NULL;
          samples[2 * done + i] =
            GINT16_TO_LE (lround (CLAMP (block[i] * 32768, G_MININT16, G_MAXINT16)));
        }
    }

  return g_bytes_new_take (g_steal_pointer (&samples), 2 * count * sizeof *samples);
}

LwSoundtrack
lw_soundtrack_cut (const LwSound *sound, double start, double seconds, GCancellable *cancellable)
{
  g_autoptr (LwSampleReader) reader = lw_sample_reader_open (sound->path, cancellable, NULL);
  const SF_INFO *info = reader != NULL ? lw_sample_reader_get_info (reader) : NULL;
  GBytes *stereo = NULL;

  if (info != NULL && info->channels == 2)
    stereo = cut_stereo (reader, llround (start * info->samplerate),
                         llround (seconds * info->samplerate), cancellable);
  if (stereo != NULL)
    return (LwSoundtrack){ stereo, info->samplerate, 2 };

  return (LwSoundtrack){
    cut_mix (sound, llround (start * sound->rate), llround (seconds * sound->rate)), sound->rate, 1
  };
}

void
lw_soundtrack_clear (LwSoundtrack *self)
{
  g_clear_pointer (&self->samples, g_bytes_unref);
}
