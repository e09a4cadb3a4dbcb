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

/* The samples that are read at once: whole blocks of either kind. */
#define CHUNK ((gsize) 64 * OFFSET_BLOCK)

/* The longest span whose peak is found from its samples. */
#define MOST_EXACT_SAMPLES ((gsize) 8 * LW_SOUND_PEAK_BLOCK)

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

/* Each level is counted at its distance from the lowest. */
static void
count_means (guint *counts, const gint16 *samples, gsize n_samples)
{
  for (; n_samples >= OFFSET_BLOCK; n_samples -= OFFSET_BLOCK, samples += OFFSET_BLOCK)
    counts[lround ((double) sum_samples (samples, OFFSET_BLOCK) / OFFSET_BLOCK - G_MININT16)]++;
}

/* The DC offset, as the median of short means, since speech itself is often asymmetric. */
static int
find_dc_offset (const guint *counts, gsize n_means)
{
  gsize n_below = 0;

  for (int level = G_MININT16; level <= G_MAXINT16; level++)
    if ((n_below += counts[level - G_MININT16]) > n_means / 2)
      return level;

  return 0;
}

static void
measure_peaks (LwSound *self, gsize first, const gint16 *samples, gsize n_samples)
{
  for (gsize i = 0; i < n_samples; i += LW_SOUND_PEAK_BLOCK)
    {
      LwPeak peak =
        widen_by_samples (NO_PEAK, samples + i, MIN (n_samples - i, LW_SOUND_PEAK_BLOCK));

      self->peaks[(first + i) / LW_SOUND_PEAK_BLOCK] = peak;
      self->loudest = MAX (self->loudest, MAX (-peak.min, peak.max));
    }
}

/* A DC offset must not count as loudness. */
static void
measure_loudness (LwSound *self, int dc_offset)
{
  gsize rate = self->rate;
  g_autofree gint16 *second = g_new (gint16, MIN (rate, self->n_samples));

  self->n_loudness = self->n_samples * LW_SOUND_LOUDNESS_RATE / rate;
  self->loudness = g_new (float, self->n_loudness);

  for (gsize frame = 0; frame < self->n_loudness; frame++)
    {
      gsize start = frame / LW_SOUND_LOUDNESS_RATE * rate, step = frame % LW_SOUND_LOUDNESS_RATE;
      gsize first = step * rate / LW_SOUND_LOUDNESS_RATE;
      gsize end = MAX (first + 1, (step + 1) * rate / LW_SOUND_LOUDNESS_RATE);

      if (step == 0)
        lw_sample_store_read (self->store, start, MIN (rate, self->n_samples - start), second);
      self->loudness[frame] = measure_rms (second + first, end - first, dc_offset) / G_MAXINT16;
    }
}

static void
measure (LwSound *self)
{
  g_autofree guint *counts = g_new0 (guint, G_MAXUINT16 + 1);
  g_autofree gint16 *samples = g_new (gint16, CHUNK);

  self->peaks = g_new (LwPeak, (self->n_samples + LW_SOUND_PEAK_BLOCK - 1) / LW_SOUND_PEAK_BLOCK);
  for (gsize first = 0; first < self->n_samples; first += CHUNK)
    {
      gsize count = MIN (self->n_samples - first, CHUNK);

      lw_sample_store_read (self->store, first, count, samples);
      measure_peaks (self, first, samples, count);
      count_means (counts, samples, count);
    }

  measure_loudness (self, find_dc_offset (counts, self->n_samples / OFFSET_BLOCK));
}

LwSound *
lw_sound_new_from_store (const char *path, int rate, LwSampleStore *store)
{
  LwSound *self = g_atomic_rc_box_new0 (LwSound);

  self->path = g_strdup (path);
  self->rate = rate;
  self->store = store;
  self->samples = lw_sample_store_get_array (store);
  self->n_samples = lw_sample_store_get_length (store);
  self->notes = lw_notes_new ();
  measure (self);

  return self;
}

LwSound *
lw_sound_new (const char *path, int rate, gint16 *samples, gsize n_samples)
{
  return lw_sound_new_from_store (path, rate, lw_sample_store_new_take (samples, n_samples));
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
  lw_sample_store_free (self->store);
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

void
lw_sound_read (const LwSound *self, gint64 first, gsize count, gint16 *samples)
{
  gint64 start = MAX (first, 0), end = MIN (first + (gint64) count, (gint64) self->n_samples);

  if (end - start < (gint64) count)
    memset (samples, 0, count * sizeof *samples);
  if (start < end)
    lw_sample_store_read (self->store, start, end - start, samples + (start - first));
}

static gsize
clamp_position (const LwSound *self, double position)
{
  return CLAMP (position - (double) self->lead, 0, (double) self->n_samples);
}

void
lw_sound_keep_ready (const LwSound *self, double start, double end)
{
  lw_sample_store_keep_ready (self->store, clamp_position (self, start * self->rate),
                              clamp_position (self, end * self->rate));
}

LwPeak
lw_sound_get_peak (const LwSound *self, double start, double end)
{
  gsize first = clamp_position (self, floor (start * self->rate));
  gsize last = clamp_position (self, ceil (end * self->rate) + 1);
  gint16 samples[MOST_EXACT_SAMPLES];
  LwPeak peak = NO_PEAK;

  if (first >= last)
    return (LwPeak){ 0, 0 };
  if (last - first <= MOST_EXACT_SAMPLES)
    {
      lw_sample_store_read (self->store, first, last - first, samples);
      return widen_by_samples (peak, samples, last - first);
    }

  for (gsize block = first / LW_SOUND_PEAK_BLOCK; block * LW_SOUND_PEAK_BLOCK < last; block++)
    peak = widen (peak, self->peaks[block].min, self->peaks[block].max);

  return peak;
}
