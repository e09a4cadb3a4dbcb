#include "bake/acting/lw-prosody.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/curves/lw-smooth.h"
#include "bake/mouth/lw-segments.h"
#include "model/lw-rig.h"

#define RATE LW_SOUND_LOUDNESS_RATE
#define SMOOTHING_SECONDS 0.035

#define LEAST_PEAK 0.55
#define LEAST_PROMINENCE 0.15
#define PEAK_SPACING (RATE * 4 / 10)
#define PROMINENCE_REACH ((gssize) 2 * RATE)

#define QUIET 0.08
#define LEAST_PAUSE 0.15

/* Below this, a recording is silence and a mouth is still, however their noise is scaled. */
#define NOTHING 0.002

typedef struct
{
  float *levels; /* from 0 to 1 */
  gssize length;
} Envelope;

static void
fill_from_segments (Envelope *self, const GArray *segments)
{
  float openings[LW_N_VISEMES];

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    openings[viseme] = lw_viseme_get_pose (viseme).values[LW_ARKIT_JAW_OPEN];

  for (guint i = 0; i < segments->len; i++)
    {
      const LwSegment *segment = &g_array_index (segments, LwSegment, i);
      gssize end = ceil (MIN (segment->end * RATE, self->length));

      for (gssize frame = segment->start * RATE; frame < end; frame++)
        self->levels[frame] = openings[segment->viseme];
    }
}

static void
fill_from_curves (Envelope *self, const GPtrArray *channels, double start)
{
  int index = lw_channel_array_find (channels, lw_arkit_get_name (LW_ARKIT_JAW_OPEN));

  if (index < 0)
    index = lw_channel_array_find (channels, lw_viseme_get_name (LW_VISEME_AA));

  for (gssize frame = 0; index >= 0 && frame < self->length; frame++)
    self->levels[frame] = lw_channel_sample (channels->pdata[index], start + (double) frame / RATE);
}

static void
normalize (Envelope *self)
{
  float highest = 0;

  lw_smooth_values (self->levels, self->length, SMOOTHING_SECONDS * RATE);
  for (gssize i = 0; i < self->length; i++)
    highest = MAX (highest, self->levels[i]);
  for (gssize i = 0; i < self->length; i++)
    self->levels[i] = highest > NOTHING ? self->levels[i] / highest : 0;
}

/* How far the level falls in one direction before it passes the peak's own. */
static double
measure_drop (const Envelope *self, gssize peak, int direction)
{
  float lowest = self->levels[peak];

  for (gssize i = peak; i >= 0 && i < self->length && ABS (i - peak) < PROMINENCE_REACH
                        && self->levels[i] <= self->levels[peak];
       i += direction)
    lowest = MIN (lowest, self->levels[i]);

  return self->levels[peak] - lowest;
}

/* Of two peaks that are too close, the higher stays. */
static void
find_stresses (const Envelope *self, GArray *stresses)
{
  gssize last = G_MININT;

  for (gssize i = 1; i + 1 < self->length; i++)
    {
      float level = self->levels[i];
      double prominence;

      if (level < LEAST_PEAK || level <= self->levels[i - 1] || level < self->levels[i + 1])
        continue;

      if (i - last < PEAK_SPACING && level <= self->levels[last])
        continue;

      prominence = measure_drop (self, i, -1);
      prominence = MIN (prominence, measure_drop (self, i, 1));
      if (prominence < LEAST_PROMINENCE)
        continue;

      if (i - last < PEAK_SPACING)
        g_array_set_size (stresses, stresses->len - 1);
      g_array_append_vals (stresses, &(LwStress){ (double) i / RATE, prominence }, 1);
      last = i;
    }
}

static void
add_pause (GArray *pauses, double start, double end)
{
  if (end - start >= LEAST_PAUSE - 1e-9)
    g_array_append_vals (pauses, &(LwRange){ start, end }, 1);
}

static void
find_quiet (const Envelope *self, GArray *pauses)
{
  gssize start = 0;

  for (gssize i = 0; i <= self->length; i++)
    if (i == self->length || self->levels[i] > QUIET)
      {
        add_pause (pauses, (double) start / RATE, (double) (i - 1) / RATE);
        start = i + 1;
      }
}

static GArray *
list_segments (const LwProsodySources *sources, double duration)
{
  double start = sources->span.start;
  g_autoptr (LwVoice) voice =
    start != 0 ? lw_shift_voice (sources->voice, -start, duration) : lw_voice_ref (sources->voice);

  return lw_segments_from_voice (voice, sources->map, duration, FALSE);
}

void
lw_prosody_init (LwProsody *self, const LwProsodySources *sources)
{
  const LwSound *sound = sources->sound;
  double duration = MAX (sources->span.end - sources->span.start, 0);
  g_autoptr (GArray) segments = sources->voice != NULL ? list_segments (sources, duration) : NULL;
  Envelope envelope = { .length = duration * RATE + 1 };
  g_autofree float *levels = envelope.levels = g_new0 (float, envelope.length);

  self->stresses = g_array_new (FALSE, FALSE, sizeof (LwStress));
  self->pauses = g_array_new (FALSE, FALSE, sizeof (LwRange));

  if (sound != NULL && sound->n_loudness > 0)
    memcpy (levels, sound->loudness,
            MIN ((gsize) envelope.length, sound->n_loudness) * sizeof (float));
  else if (segments != NULL)
    fill_from_segments (&envelope, segments);
  else
    fill_from_curves (&envelope, sources->curves, sources->span.start);

  normalize (&envelope);
  find_stresses (&envelope, self->stresses);

  if (segments == NULL)
    find_quiet (&envelope, self->pauses);
  for (guint i = 0; segments != NULL && i < segments->len; i++)
    {
      const LwSegment *segment = &g_array_index (segments, LwSegment, i);

      if (segment->viseme == LW_VISEME_SIL)
        add_pause (self->pauses, segment->start, segment->end);
    }
}

void
lw_prosody_clear (LwProsody *self)
{
  g_clear_pointer (&self->stresses, g_array_unref);
  g_clear_pointer (&self->pauses, g_array_unref);
}
