#include "bake/capture/lw-calibration.h"

#include <math.h>

#include "bake/curves/lw-mix.h"

#define MAX_SURVEY_FRAMES 2000

/* A shape is at rest for at least this part of a take. */
#define RESTING_SHARE 0.1

/* A shape that moves less, or less than so many times its jitter, holds only noise. */
#define LEAST_RANGE 0.15
#define LEAST_RANGE_IN_JITTERS 8

/* A take need not hold a shape's extreme, and speech must not become a shout. */
#define MOST_GAIN 2

typedef double (*Measure) (const LwChannel *channel, gsize key);

static double
get_value (const LwChannel *channel, gsize key)
{
  return channel->values[key];
}

/* How far the key is off the line between its neighbours. */
static double
get_jitter (const LwChannel *channel, gsize key)
{
  const float *at = channel->values + key;

  return key > 0 && key + 1 < channel->n_keys ? fabsf (*at - (at[-1] + at[1]) / 2) : 0;
}

static double
find_quantile (const LwChannel *channel, Measure measure, double share)
{
  gsize n = MIN (channel->n_keys, MAX_SURVEY_FRAMES);
  g_autofree double *sorted = g_new (double, n);

  for (gsize i = 0; i < n; i++)
    sorted[i] = measure (channel, i * channel->n_keys / n);
  qsort (sorted, n, sizeof *sorted, lw_compare_doubles);

  return sorted[(gsize) (share * (n - 1))];
}

static double
find_rest (const LwChannel *channel)
{
  return lw_channel_is_angle (channel)
           ? find_quantile (channel, get_value, 0.5)
           : fmax (find_quantile (channel, get_value, RESTING_SHARE), 0);
}

GPtrArray *
lw_calibration_find_neutral (const GPtrArray *curves)
{
  GPtrArray *neutral = lw_channel_array_new ();

  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];
      g_auto (LwKeyBuffer) keys = { 0 };

      /* A viseme such as silence rests at 1. */
      if (curve->keying != LW_KEYS_SAMPLED
          || (curve->unit == LW_ARKIT_NONE && !lw_channel_is_angle (curve)))
        continue;

      lw_key_buffer_add (&keys, 0, find_rest (curve));
      g_ptr_array_add (neutral,
                       lw_key_buffer_finish (&keys, curve->name, curve->kind, LW_KEYS_LINEAR));
    }

  return neutral;
}

/* The highest that two frames running reach, so that no spike counts. */
static double
find_top (const LwChannel *channel)
{
  float top = 0;

  for (gsize i = 1; i < channel->n_keys; i++)
    top = MAX (top, MIN (channel->values[i - 1], channel->values[i]));

  return top;
}

/* The eyes are left alone: their weights say where they look, and how far the lids are down. */
static LwShapeRange
find_range (const LwChannel *curve)
{
  double rest, range;

  if (curve->keying != LW_KEYS_SAMPLED || curve->kind != LW_CHANNEL_WEIGHT
      || curve->unit == LW_ARKIT_NONE || lw_arkit_get_region (curve->unit) == LW_REGION_EYES)
    return (LwShapeRange){ 0, 1 };

  rest = find_rest (curve);
  range = find_top (curve) - rest;
  if (range < LEAST_RANGE
      || range < LEAST_RANGE_IN_JITTERS * find_quantile (curve, get_jitter, 0.5))
    return (LwShapeRange){ rest, 1 };

  return (LwShapeRange){ rest, CLAMP ((1 - rest) / range, 1, MOST_GAIN) };
}

LwShapeRange *
lw_calibration_find_ranges (const GPtrArray *curves)
{
  LwShapeRange *ranges = g_new0 (LwShapeRange, curves->len + 1);
  int jaw = lw_channel_array_find (curves, lw_arkit_get_name (LW_ARKIT_JAW_OPEN));

  for (guint i = 0; i < curves->len; i++)
    ranges[i] = find_range (curves->pdata[i]);

  for (guint i = 0; i < curves->len; i++)
    {
      LwArkit unit = ((const LwChannel *) curves->pdata[i])->unit;
      int partner =
        unit != LW_ARKIT_NONE
          ? lw_channel_array_find (curves, lw_arkit_get_name (lw_arkit_get_opposite (unit)))
          : -1;

      /* Sealed lips must follow the jaw, and a lopsided smile stay lopsided. */
      if (unit == LW_ARKIT_MOUTH_CLOSE && jaw >= 0)
        ranges[i] = ranges[jaw];
      else if (partner >= 0 && ranges[partner].gain > 1)
        ranges[i].gain = MIN (ranges[i].gain, ranges[partner].gain);
    }

  return ranges;
}

void
lw_calibration_apply_ranges (const LwShapeRange *ranges, GPtrArray *channels)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      LwShapeRange range = ranges[i];
      float *values;

      if (range.gain == 1)
        continue;

      values = g_new (float, channel->n_keys);
      for (gsize key = 0; key < channel->n_keys; key++)
        {
          float value = channel->values[key];

          values[key] = MAX (value, MIN (range.rest + (value - range.rest) * range.gain, 1));
        }
      lw_channel_array_replace (channels, i, lw_channel_new_with_values (channel, values));
    }
}
