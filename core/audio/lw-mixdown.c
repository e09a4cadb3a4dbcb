/* The right gain is known only at the end, and floats would take twice the room. So this uses
 * block floating point: a block that may be too loud or too quiet fills 16 bits at a scale of its
 * own, and all are brought to one scale afterwards. */

#include "audio/lw-mixdown.h"

#include <math.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define CHUNK_SAMPLES 65536
#define BLOCK_SAMPLES 1024
#define FULL_SCALE 32767.0f

/* Every so many frames tell whether channels cancel. */
#define PROBE_STRIDE 61

/* A sound whose peak is below the first is raised to the second. */
#define QUIET_LEVEL 0.03f
#define RAISED_LEVEL 0.25f

/* Rounding noise lies below the first. Above the second, or NaN, is no sample. */
#define MIN_LEVEL 1e-12f
#define MAX_LEVEL 1e30f

/* A few blocks that are this much louder than all others are glitches, and do not set the gain. */
#define MAX_GLITCHES 3
#define GLITCH_RATIO 100

/* Lossy codecs overshoot full scale by less than this, which is worth no note. */
#define NOTED_LEVEL 1.5f

#define MAX_MISSING_SECONDS 0.02

/* Real rates lie within 8 and 768 kHz, and a spoiled one could make gigabytes of a small file. */
#define MAX_UPSAMPLING 100

typedef struct
{
  guint length;
  float scale; /* what its full scale stands for */
} Block;

typedef struct
{
  gsize length;
  int rate;
} Part;

struct LwMixdown
{
  LwSampleStore *store;
  gint16 *chunk; /* the samples that are being worked on, with room for a block more */
  double seconds;
  GArray *blocks;
  GArray *parts;
  float peaks[MAX_GLITCHES + 1]; /* of the loudest blocks, from the highest down */
  gboolean is_loud_enough;       /* so it will not be raised */
};

LwMixdown *
lw_mixdown_new (void)
{
  LwMixdown *self = g_new0 (LwMixdown, 1);

  self->store = lw_sample_store_new ();
  self->chunk = g_new (gint16, CHUNK_SAMPLES + BLOCK_SAMPLES);
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  self->parts = g_array_new (FALSE, FALSE, sizeof (Part));

  return self;
}

void
lw_mixdown_free (LwMixdown *self)
{
  g_clear_pointer (&self->store, lw_sample_store_free);
  g_free (self->chunk);
  g_array_unref (self->blocks);
  g_array_unref (self->parts);
  g_free (self);
}

gboolean
lw_mixdown_check_length (double seconds, GError **error)
{
  return seconds <= LW_MAX_SECONDS
         || lw_fail (error, LW_ERROR_LIMIT, _ ("the sound is longer than the limit of %d hours"),
                     LW_MAX_HOURS);
}

static gsize
get_length (const LwMixdown *self)
{
  return lw_sample_store_get_length (self->store);
}

static gboolean
append_chunk (LwMixdown *self, gsize length, GError **error)
{
  return lw_sample_store_write (self->store, get_length (self), self->chunk, length, error);
}

static void
add_block (LwMixdown *self, guint length, float scale)
{
  g_array_append_vals (self->blocks, &(Block){ length, scale }, 1);
}

static void
rank_peak (LwMixdown *self, float peak)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->peaks); i++)
    {
      float lower = MIN (peak, self->peaks[i]);

      self->peaks[i] = MAX (peak, self->peaks[i]);
      peak = lower;
    }
}

static inline float
clean (float sample)
{
  return fabsf (sample) <= MAX_LEVEL ? sample : 0;
}

/* Inverts each channel that would make the sum of those before it quieter. A balanced microphone on
 * a stereo input gives one channel and its opposite. */
static void
choose_polarity (const float *frames, gsize n_frames, int n_channels, float *weights)
{
  double sum[CHUNK_SAMPLES / PROBE_STRIDE + 1] = { 0 };

  for (int channel = 0; channel < n_channels; channel++)
    {
      double own = 0, shared = 0;

      for (gsize i = 0; i * PROBE_STRIDE < n_frames; i++)
        {
          double sample =
            weights[channel] * clean (frames[i * PROBE_STRIDE * n_channels + channel]);

          own += sample * sample;
          shared += sample * sum[i];
        }

      if (own + 2 * shared < 0)
        weights[channel] = -weights[channel];
      for (gsize i = 0; i * PROBE_STRIDE < n_frames; i++)
        sum[i] += weights[channel] * clean (frames[i * PROBE_STRIDE * n_channels + channel]);
    }
}

static inline gint16
round_sample (float sample)
{
  return (gint16) (int) (sample + copysignf (0.5f, sample));
}

/* Loops over a whole block have a fixed length, which compilers turn into vector code at -O2. */
static void
mix_block (LwMixdown *self,
           const float *frames,
           guint n_frames,
           int n_channels,
           const float *weights,
           gint16 *samples)
{
  float mixed[BLOCK_SAMPLES] = { 0 };
  float peak = 0, scale, gain;

  for (guint i = 0; i < n_frames; i++, frames += n_channels)
    {
      float sum = weights[0] * frames[0];

      for (int channel = 1; channel < n_channels; channel++)
        sum += weights[channel] * frames[channel];
      mixed[i] = clean (sum);
      peak = MAX (peak, fabsf (mixed[i]));
    }

  self->is_loud_enough |= peak >= QUIET_LEVEL && peak <= 1;
  scale = peak < MIN_LEVEL || (peak <= 1 && self->is_loud_enough) ? 1 : peak;
  gain = FULL_SCALE / scale;
  for (guint i = 0; i < BLOCK_SAMPLES; i++)
    samples[i] = round_sample (mixed[i] * gain);

  rank_peak (self, peak);
  add_block (self, n_frames, scale);
}

/* Fills the chunk, and returns how many frames there were. 16-bit mono is already what a sound
 * holds. */
static sf_count_t
read_chunk (LwMixdown *self, SNDFILE *decoder, const SF_INFO *info, float *frames, float *weights)
{
  sf_count_t count;

  if (info->channels == 1 && (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16)
    {
      count = sf_readf_short (decoder, self->chunk, CHUNK_SAMPLES);
      add_block (self, MAX (count, 0), 1);
      return count;
    }

  count = sf_readf_float (decoder, frames, CHUNK_SAMPLES / info->channels);
  choose_polarity (frames, MAX (count, 0), info->channels, weights);
  for (sf_count_t i = 0; i < count; i += BLOCK_SAMPLES)
    mix_block (self, frames + i * info->channels, MIN (count - i, BLOCK_SAMPLES), info->channels,
               weights, self->chunk + i);

  return count;
}

/* Raising such a sound would bring out nothing but its dither. */
static gboolean
fits_16_bits (const SF_INFO *info)
{
  int encoding = info->format & SF_FORMAT_SUBMASK;

  return encoding == SF_FORMAT_PCM_16 || encoding == SF_FORMAT_PCM_S8
         || encoding == SF_FORMAT_PCM_U8
         || (encoding >= SF_FORMAT_ULAW && encoding <= SF_FORMAT_G723_40);
}

static gboolean
add_silence (LwMixdown *self, gsize length, int rate, GError **error)
{
  self->seconds += (double) length / rate;
  if (!lw_mixdown_check_length (self->seconds, error))
    return FALSE;

  memset (self->chunk, 0, MIN (length, CHUNK_SAMPLES) * sizeof *self->chunk);
  for (gsize count; length > 0; length -= count)
    {
      count = MIN (length, CHUNK_SAMPLES);
      add_block (self, count, 1);
      if (!append_chunk (self, count, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
lw_mixdown_append (LwMixdown *self,
                   SNDFILE *decoder,
                   const SF_INFO *info,
                   gboolean is_length_exact,
                   gsize lead,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autofree float *frames = g_new (float, CHUNK_SAMPLES);
  g_autofree float *weights = g_new0 (float, info->channels);
  gsize start = get_length (self);
  sf_count_t count, n_missing;

  for (int i = 0; i < info->channels; i++)
    weights[i] = 1.0f / (float) info->channels;
  self->is_loud_enough |= fits_16_bits (info);
  if (!add_silence (self, lead, info->samplerate, error))
    return FALSE;

  do
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lw_mixdown_check_length (self->seconds, error))
        return FALSE;

      count = read_chunk (self, decoder, info, frames, weights);
      self->seconds += (double) MAX (count, 0) / info->samplerate;
      if (!append_chunk (self, MAX (count, 0), error))
        return FALSE;
    }
  while (count > 0 && sf_error (decoder) == SF_ERR_NO_ERROR);

  g_array_append_vals (self->parts, &(Part){ get_length (self) - start, info->samplerate }, 1);

  /* A tag after the last sample can upset a decoder, and does no harm. */
  n_missing = info->frames - (sf_count_t) (get_length (self) - start - lead);
  if ((n_missing > 0 && sf_error (decoder) != SF_ERR_NO_ERROR)
      || (is_length_exact && (double) n_missing > MAX_MISSING_SECONDS * info->samplerate))
    return lw_fail (
      error, LW_ERROR_SYNTAX,
      _ (
        "the sound is cut short or damaged after %.1f s; copy it again, or save it anew from an audio editor"),
      self->seconds);

  return TRUE;
}

float
lw_mixdown_get_level (const LwMixdown *self)
{
  float usual = MAX (self->peaks[MAX_GLITCHES], self->is_loud_enough ? 1 : 0);
  int i = 0;

  while (usual > 0 && self->peaks[i] > GLITCH_RATIO * usual)
    i++;

  return self->peaks[i];
}

static float
choose_gain (const LwMixdown *self)
{
  float level = lw_mixdown_get_level (self);

  if (level > 1)
    return 1 / level;

  return self->is_loud_enough || level < MIN_LEVEL ? 1 : RAISED_LEVEL / level;
}

static void
scale_blocks (gint16 *samples, const Block *blocks, guint n_blocks, float gain)
{
  for (const Block *block = blocks; block < blocks + n_blocks; block++)
    {
      float factor = MIN (gain * block->scale, FULL_SCALE);

      for (guint i = 0; factor != 1 && i < block->length; i++)
        samples[i] = round_sample (CLAMP (factor * (float) samples[i], -FULL_SCALE, FULL_SCALE));
      samples += block->length;
    }
}

/* Takes as many blocks at a time as fit the chunk. */
static gboolean
apply_gain (LwMixdown *self, float gain, GError **error)
{
  const Block *blocks = &g_array_index (self->blocks, Block, 0);
  gsize first = 0;

  for (guint i = 0, end = 0; i < self->blocks->len; i = end)
    {
      gboolean changes = FALSE;
      gsize length = 0;

      for (; end < self->blocks->len && length + blocks[end].length <= CHUNK_SAMPLES; end++)
        {
          changes |= gain * blocks[end].scale != 1;
          length += blocks[end].length;
        }

      if (changes)
        {
          lw_sample_store_read (self->store, first, length, self->chunk);
          scale_blocks (self->chunk, blocks + i, end - i, gain);
          if (!lw_sample_store_write (self->store, first, self->chunk, length, error))
            return FALSE;
        }
      first += length;
    }

  return TRUE;
}

static gsize
get_length_at (const Part *part, int rate)
{
  return part->length * rate / part->rate;
}

/* Appends @part, which begins at @start of @source, at @rate by linear interpolation. */
static gboolean
append_upsampled (LwMixdown *self,
                  const LwSampleStore *source,
                  gsize start,
                  const Part *part,
                  int rate,
                  GError **error)
{
  g_autofree gint16 *samples = g_new (gint16, CHUNK_SAMPLES + 1);
  gsize length = get_length_at (part, rate);

  for (gsize done = 0; done < length; done += CHUNK_SAMPLES)
    {
      gsize count = MIN (length - done, CHUNK_SAMPLES), first = done * part->rate / rate;
      gsize n_read = MIN (part->length - first, CHUNK_SAMPLES + 1);

      lw_sample_store_read (source, start + first, n_read, samples);
      for (gsize i = 0; i < count; i++)
        {
          gsize left = (done + i) * part->rate / rate - first;
          gint64 remainder = (gint64) ((done + i) * part->rate % rate);
          int rise = left + 1 < n_read ? samples[left + 1] - samples[left] : 0;

          self->chunk[i] = (gint16) (samples[left] + rise * remainder / rate);
        }

      if (!append_chunk (self, count, error))
        return FALSE;
    }

  return TRUE;
}

/* Brings every part up to @rate. */
static gboolean
upsample (LwMixdown *self, int rate, GError **error)
{
  g_autoptr (LwSampleStore) source = NULL;
  gsize length = 0, start = 0;

  for (guint i = 0; i < self->parts->len; i++)
    length += get_length_at (&g_array_index (self->parts, Part, i), rate);
  if (length == get_length (self))
    return TRUE;
  if (length / MAX_UPSAMPLING > get_length (self))
    return lw_fail (error, LW_ERROR_SYNTAX,
                    _ ("the file joins sounds whose sample rates are too far apart"));

  source = self->store;
  self->store = lw_sample_store_new ();
  for (guint i = 0; i < self->parts->len; i++)
    {
      const Part *part = &g_array_index (self->parts, Part, i);

      if (!append_upsampled (self, source, start, part, rate, error))
        return FALSE;
      start += part->length;
    }

  return TRUE;
}

LwSound *
lw_mixdown_finish (LwMixdown *self, const char *path, GError **error)
{
  float gain = choose_gain (self);
  LwSound *sound;
  int rate = 0;

  if (get_length (self) == 0)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("the sound has no samples"));
      return NULL;
    }

  for (guint i = 0; i < self->parts->len; i++)
    rate = MAX (rate, g_array_index (self->parts, Part, i).rate);
  if (!apply_gain (self, gain, error) || !upsample (self, rate, error)
      || !lw_sample_store_finish (self->store, error))
    return NULL;

  sound = lw_sound_new_from_store (path, rate, g_steal_pointer (&self->store));
  if (gain > 1)
    lw_notes_add (sound->notes, _ ("the sound is very quiet, and is raised by %.0f dB"),
                  20 * log10f (gain));
  else if (gain < 1 / NOTED_LEVEL)
    lw_notes_add (sound->notes, _ ("the sound passes full scale, and is lowered by %.0f dB"),
                  -20 * log10f (gain));

  return sound;
}
