#include "audio/lw-sound.h"

#include <math.h>

#define NO_PEAK ((LwPeak){ G_MAXINT16, G_MININT16 })

static inline LwPeak
widen (LwPeak peak, gint16 min, gint16 max)
{
  return (LwPeak){ MIN (peak.min, min), MAX (peak.max, max) };
}

/* Samples are taken in runs of a fixed length, which compilers turn into vector code at -O2. */
#define RUN 32

#define OFFSET_BLOCK 512

static LwPeak
widen_by_samples (LwPeak peak, const gint16 *samples, gsize n_samples)
{
  for (; n_samples >= RUN; n_samples -= RUN, samples += RUN)
    for (int i = 0; i < RUN; i++)
      peak = widen (peak, samples[i], samples[i]);
  for (gsize i = 0; i < n_samples; i++)
    peak = widen (peak, samples[i], samples[i]);

  return peak;
}

static guint64
sum_squares (const gint16 *samples, gsize n_samples)
{
  guint64 sum = 0;

  for (; n_samples >= RUN; n_samples -= RUN, samples += RUN)
    for (int i = 0; i < RUN; i++)
      sum += (guint) (samples[i] * samples[i]);
  for (gsize i = 0; i < n_samples; i++)
    sum += (guint) (samples[i] * samples[i]);

  return sum;
}

static gint64
sum_samples (const gint16 *samples, gsize n_samples)
{
  gint64 sum = 0;

  for (; n_samples >= RUN; n_samples -= RUN, samples += RUN)
    {
      int part = 0;

      for (int i = 0; i < RUN; i++)
        part += samples[i];
      sum += part;
    }
  for (gsize i = 0; i < n_samples; i++)
    sum += samples[i];

  return sum;
}

static double
measure_rms (const gint16 *samples, gsize n_samples, double centre)
{
  double square = (double) sum_squares (samples, n_samples) / n_samples;
  double mean = (double) sum_samples (samples, n_samples) / n_samples;

  return sqrt (MAX (square - 2 * mean * centre + centre * centre, 0));
}

/* The DC offset, as the median of short means, since speech itself is often asymmetric. */
static int
find_dc_offset (const LwSound *self)
{
  gsize n_blocks = self->n_samples / OFFSET_BLOCK;
  g_autofree guint *counts = g_new0 (guint, G_MAXUINT16 + 1);
  gsize n_below = 0;

  for (gsize i = 0; i < n_blocks; i++)
    {
      double sum = (double) sum_samples (self->samples + i * OFFSET_BLOCK, OFFSET_BLOCK);

      counts[lround (sum / OFFSET_BLOCK - G_MININT16)]++;
    }

  for (int level = G_MININT16; level <= G_MAXINT16; level++)
    if ((n_below += counts[level - G_MININT16]) > n_blocks / 2)
      return level;

  return 0;
}

static void
measure_loudness (LwSound *self)
{
  /* A DC offset must not count as loudness. */
  int offset = find_dc_offset (self);

  self->n_loudness = self->n_samples * LW_SOUND_LOUDNESS_RATE / self->rate;
  self->loudness = g_new (float, self->n_loudness);

  for (gsize block = 0; block < self->n_loudness; block++)
    {
      gsize first = block * self->rate / LW_SOUND_LOUDNESS_RATE;
      gsize end = MAX (first + 1, (block + 1) * self->rate / LW_SOUND_LOUDNESS_RATE);

      self->loudness[block] = measure_rms (self->samples + first, end - first, offset) / G_MAXINT16;
    }
}

LwSound *
lw_sound_new (const char *path, int rate, gint16 *samples, gsize n_samples)
{
  LwSound *self = g_atomic_rc_box_new0 (LwSound);
  gsize n_blocks = (n_samples + LW_SOUND_PEAK_BLOCK - 1) / LW_SOUND_PEAK_BLOCK;

  self->path = g_strdup (path);
  self->rate = rate;
  self->samples = samples;
  self->n_samples = n_samples;
  self->notes = lw_notes_new ();
  self->peaks = g_new (LwPeak, n_blocks);

  for (gsize block = 0; block < n_blocks; block++)
    {
      gsize first = block * LW_SOUND_PEAK_BLOCK;
      LwPeak peak =
        widen_by_samples (NO_PEAK, samples + first, MIN (n_samples - first, LW_SOUND_PEAK_BLOCK));

      self->peaks[block] = peak;
      self->loudest = MAX (self->loudest, MAX (-peak.min, peak.max));
    }

  measure_loudness (self);
  return self;
}

static LwSound *
share (const LwSound *self, double offset)
{
  LwSound *view = g_atomic_rc_box_new (LwSound);

  *view = *self;

  view->owner = lw_sound_ref (self->owner != NULL ? self->owner : self);
  view->loudness = view->owner->loudness;
  view->n_loudness = view->owner->n_loudness;
  view->lead = llround (offset * self->rate);

  return view;
}

LwSound *
lw_sound_new_at (const LwSound *self, double offset)
{
  return llround (offset * self->rate) == self->lead ? lw_sound_ref (self) : share (self, offset);
}

LwSound *
lw_sound_new_with_loudness_at (const LwSound *self, double offset)
{
  LwSound *view = share (self, offset);
  gint64 lead = llround (offset * LW_SOUND_LOUDNESS_RATE);
  gint64 end = (gint64) view->n_loudness + lead;

  if (lead == 0)
    return view;

  view->n_loudness = MAX (end, 1);
  view->loudness = g_new0 (float, view->n_loudness);
  for (gint64 i = MAX (lead, 0); i < end; i++)
    view->loudness[i] = view->owner->loudness[i - lead];

  return view;
}

LwSound *
lw_sound_ref (const LwSound *self)
{
  return g_atomic_rc_box_acquire ((LwSound *) self);
}

static void
clear_sound (gpointer data)
{
  LwSound *self = data;

  if (self->owner != NULL)
    {
      if (self->loudness != self->owner->loudness)
        g_free (self->loudness);
      g_atomic_rc_box_release_full (self->owner, clear_sound);
      return;
    }

  g_dataset_destroy (self); /* what lw-lip-sounds.c heard in it */
  g_free (self->path);
  g_free (self->samples);
  g_free (self->peaks);
  g_free (self->loudness);
  g_ptr_array_unref (self->notes);
}

void
lw_sound_unref (LwSound *self)
{
  g_atomic_rc_box_release_full (self, clear_sound);
}

double
lw_sound_get_length (const LwSound *self)
{
  return (double) self->n_samples / self->rate;
}

double
lw_sound_get_duration (const LwSound *self)
{
  return (double) MAX ((gint64) self->n_samples + self->lead, 0) / self->rate;
}

static gsize
clamp_position (const LwSound *self, double position)
{
  return CLAMP (position - (double) self->lead, 0, (double) self->n_samples);
}

LwPeak
lw_sound_get_peak (const LwSound *self, double start, double end)
{
  gsize first = clamp_position (self, floor (start * self->rate));
  gsize last = clamp_position (self, ceil (end * self->rate) + 1);
  gsize first_block = (first + LW_SOUND_PEAK_BLOCK - 1) / LW_SOUND_PEAK_BLOCK;
  gsize end_block = last / LW_SOUND_PEAK_BLOCK;
  LwPeak peak = NO_PEAK;

  if (first >= last)
    return (LwPeak){ 0, 0 };
  if (first_block >= end_block)
    return widen_by_samples (peak, self->samples + first, last - first);

  for (gsize block = first_block; block < end_block; block++)
    peak = widen (peak, self->peaks[block].min, self->peaks[block].max);
  peak = widen_by_samples (peak, self->samples + first, first_block * LW_SOUND_PEAK_BLOCK - first);

  return widen_by_samples (peak, self->samples + end_block * LW_SOUND_PEAK_BLOCK,
                           last % LW_SOUND_PEAK_BLOCK);
}
