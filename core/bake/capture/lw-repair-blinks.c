/* A blink is both lids falling fast and coming straight back. A tracker that misses the frame on
 * which they meet reads only 0.4 to 0.9 for it. */

#include <math.h>

#include "bake/capture/lw-repair-private.h"
#include "bake/curves/lw-peak.h"

#define CLOSING_SECONDS 0.2
#define OPENING_SECONDS 0.4
#define LEAST_RISE 0.3
#define MOST_WIDTH_SECONDS 0.4 /* at half its height */

/* A slow blink is told from a squeeze by how much of the way the lids come back. */
#define SLOW_WIDTH_SECONDS 0.3
#define LEAST_SLOW_OPENING 0.7

/* In a wink, the other lid moves by less than this part. */
#define LEAST_SYMMETRY 0.5

/* The lids follow a squint or a look down, which moves this many times further than they do. */
#define LEADING_RATIO 1.5

#define SHUT 0.99

typedef struct
{
  gsize first;
  gsize peak;
  gsize last;
} Blink;

static double
measure_rise (const GPtrArray *channels, LwArkit unit, const LwChannel *lids, Blink blink)
{
  int index = lw_channel_array_find (channels, lw_arkit_get_name (unit));

  if (index < 0)
    return 0;

  return lw_channel_sample (channels->pdata[index], lids->times[blink.peak])
         - lw_channel_sample (channels->pdata[index], lids->times[blink.first]);
}

static gboolean
is_blink (const GPtrArray *channels, const LwChannel *lids, Blink blink)
{
  double rise = lids->values[blink.peak] - lids->values[blink.first];
  double half = lids->values[blink.peak] - rise / 2;
  double fall = lids->values[blink.peak] - lids->values[blink.last];
  double width = lw_peak_measure_side (LW_SAMPLES (lids), blink.peak, blink.first, half)
                 + lw_peak_measure_side (LW_SAMPLES (lids), blink.peak, blink.last, half);
  double open =
    lids->values[lw_peak_find_foot (LW_SAMPLES (lids), blink.peak, 1, -OPENING_SECONDS)];
  double left, right;

  if (rise < LEAST_RISE || width > MOST_WIDTH_SECONDS
      || (width > SLOW_WIDTH_SECONDS
          && fall < LEAST_SLOW_OPENING * (lids->values[blink.peak] - open)))
    return FALSE;

  left = measure_rise (channels, LW_ARKIT_EYE_BLINK_LEFT, lids, blink);
  right = measure_rise (channels, LW_ARKIT_EYE_BLINK_RIGHT, lids, blink);

  return MIN (left, right) >= LEAST_SYMMETRY * MAX (left, right)
         && measure_rise (channels, LW_ARKIT_EYE_SQUINT_LEFT, lids, blink) < LEADING_RATIO * rise
         && measure_rise (channels, LW_ARKIT_EYE_LOOK_DOWN_LEFT, lids, blink)
              < LEADING_RATIO * rise;
}

/* Of Blink. @lids is the mean of the two. */
static GArray *
find_blinks (const GPtrArray *channels, const LwChannel *lids)
{
  GArray *blinks = g_array_new (FALSE, FALSE, sizeof (Blink));
  LwSamples samples = LW_SAMPLES (lids);
  gsize previous = 0;

  for (gsize key = 0; key < lids->n_keys; key++)
    if (lids->values[key] >= LEAST_RISE && lw_peak_get_sign (samples, key, MOST_WIDTH_SECONDS) > 0)
      {
        Blink blink = { lw_peak_find_foot (samples, key, 1, -CLOSING_SECONDS), key,
                        lw_peak_find_foot (samples, key, 1, OPENING_SECONDS) };

        /* Two tops of just the same height are one blink. */
        if ((blink.first >= previous || lids->values[key] != lids->values[previous])
            && is_blink (channels, lids, blink))
          {
            g_array_append_val (blinks, blink);
            previous = key;
          }
      }

  return blinks;
}

/* Stretches the lid's own motion from each foot up to 1, so that its timing stays. Returns whether
 * it was open. */
static gboolean
close_lid (const float *raw, Blink blink, LwKeySpan held, float *values)
{
  gboolean was_open = FALSE;

  for (gsize i = held.first; i < held.end; i++)
    was_open |= raw[i] < SHUT;
  if (!was_open)
    return FALSE;

  for (gsize i = blink.first; i <= blink.last; i++)
    {
      float foot = raw[i < blink.peak ? blink.first : blink.last];
      float height = raw[blink.peak] - foot;

      if (height > 0)
        values[i] = MAX (values[i], foot + (1 - foot) * MIN ((raw[i] - foot) / height, 1));
    }
  for (gsize i = held.first; i < held.end; i++)
    values[i] = MAX (values[i], 1);

  return TRUE;
}

/* A wide eye would hold the lid open. It gives way by as much as the lid was helped. */
static void
relax_wide_eye (
  GPtrArray *channels, LwArkit unit, const LwChannel *clock, const float *raw, const float *closed)
{
  int index = _lw_find_captured (channels, unit);
  float *values;

  if (index < 0)
    return;

  values = _lw_dup_values_at (channels->pdata[index], clock);
  for (gsize i = 0; i < clock->n_keys; i++)
    if (closed[i] > raw[i])
      values[i] *= (1 - closed[i]) / (1 - raw[i]);
  _lw_replace_values (channels, index, clock, values);
}

void
_lw_close_blinks (GPtrArray *channels, LwGrid frames, GArray *marks)
{
  static const LwArkit wide_eyes[] = { LW_ARKIT_EYE_WIDE_LEFT, LW_ARKIT_EYE_WIDE_RIGHT };
  const int sides[] = { _lw_find_captured (channels, LW_ARKIT_EYE_BLINK_LEFT),
                        _lw_find_captured (channels, LW_ARKIT_EYE_BLINK_RIGHT) };
  g_autoptr (LwChannel) lids = NULL;
  g_autoptr (GArray) blinks = NULL;
  g_autofree gboolean *was_open = NULL;

  if (sides[0] < 0 || sides[1] < 0)
    return;

  lids = lw_mix_sum (
    "lids", (LwTerm[]){ { channels->pdata[sides[0]], 0.5 }, { channels->pdata[sides[1]], 0.5 } }, 2,
    frames);
  blinks = find_blinks (channels, lids);
  was_open = g_new0 (gboolean, blinks->len + 1);

  for (int side = 0; side < 2 && blinks->len > 0; side++)
    {
      g_autofree float *raw = _lw_dup_values_at (channels->pdata[sides[side]], lids);
      float *values = g_memdup2 (raw, lids->n_keys * sizeof *raw);

      for (guint i = 0; i < blinks->len; i++)
        {
          Blink blink = g_array_index (blinks, Blink, i);

          was_open[i] |=
            close_lid (raw, blink, _lw_find_held_keys (lids, blink.peak, frames), values);
        }
      relax_wide_eye (channels, wide_eyes[side], lids, raw, values);
      _lw_replace_values (channels, sides[side], lids, values);
    }

  for (guint i = 0; i < blinks->len; i++)
    {
      Blink blink = g_array_index (blinks, Blink, i);

      if (was_open[i])
        lw_marks_add (marks, LW_MARK_BLINK_CLOSED,
                      (LwRange){ lids->times[blink.first], lids->times[blink.last] },
                      lids->times[blink.peak]);
    }
}
