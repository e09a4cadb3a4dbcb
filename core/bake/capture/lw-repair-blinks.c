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

/* Next to a take's edge, the lids are past their top once they have come back this far. */
#define PAST_TOP 0.1

#define SHUT 0.99

typedef struct
{
  gsize first;
  gsize peak;
  gsize last;

  /* The keys on which the lids are open. A side that the take's edge cuts off has the other's. */
  gsize before;
  gsize after;
} Blink;

static double
measure_rise (const GPtrArray *channels, LwArkit unit, const LwChannel *lids, Blink blink)
{
  int index = lw_channel_array_find (channels, lw_arkit_get_name (unit));

  if (index < 0)
    return 0;

  return lw_channel_sample (channels->pdata[index], lids->times[blink.peak])
         - lw_channel_sample (channels->pdata[index], lids->times[blink.before]);
}

/* Whether both lids fall far enough, and of their own accord. */
static gboolean
falls_as_blink (const GPtrArray *channels, const LwChannel *lids, Blink blink)
{
  double rise = lids->values[blink.peak] - lids->values[blink.before];
  double left = measure_rise (channels, LW_ARKIT_EYE_BLINK_LEFT, lids, blink);
  double right = measure_rise (channels, LW_ARKIT_EYE_BLINK_RIGHT, lids, blink);

  return rise >= LEAST_RISE && MIN (left, right) >= LEAST_SYMMETRY * MAX (left, right)
         && measure_rise (channels, LW_ARKIT_EYE_SQUINT_LEFT, lids, blink) < LEADING_RATIO * rise
         && measure_rise (channels, LW_ARKIT_EYE_LOOK_DOWN_LEFT, lids, blink)
              < LEADING_RATIO * rise;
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

  return width <= MOST_WIDTH_SECONDS
         && (width <= SLOW_WIDTH_SECONDS
             || fall >= LEAST_SLOW_OPENING * (lids->values[blink.peak] - open))
         && falls_as_blink (channels, lids, blink);
}

/* The lids' first top, going from the key @edge by @step. */
static gsize
find_top_by_edge (const LwChannel *lids, gsize edge, gssize step)
{
  gsize top = edge;

  for (gsize key = edge;
       key < lids->n_keys && fabs (lids->times[key] - lids->times[edge]) <= CLOSING_SECONDS
       && lids->values[key] > lids->values[top] - PAST_TOP;
       key += step)
    if (lids->values[key] > lids->values[top])
      top = key;

  return top;
}

/* A blink that the take's start or end cuts off is judged by its other side alone. */
static void
add_cut_blink (const GPtrArray *channels, const LwChannel *lids, gboolean is_start, GArray *blinks)
{
  gsize edge = is_start ? 0 : lids->n_keys - 1;
  gsize peak = find_top_by_edge (lids, edge, is_start ? 1 : -1);
  gsize foot =
    lw_peak_find_foot (LW_SAMPLES (lids), peak, 1, is_start ? OPENING_SECONDS : -CLOSING_SECONDS);
  double half = (lids->values[peak] + lids->values[foot]) / 2;
  Blink blink = { MIN (edge, foot), peak, MAX (edge, foot), foot, foot };

  for (guint i = 0; i < blinks->len; i++)
    if (peak > g_array_index (blinks, Blink, i).first
        && peak < g_array_index (blinks, Blink, i).last)
      return;

  if (2 * lw_peak_measure_side (LW_SAMPLES (lids), peak, foot, half) <= SLOW_WIDTH_SECONDS
      && falls_as_blink (channels, lids, blink))
    g_array_append_val (blinks, blink);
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
        gsize first = lw_peak_find_foot (samples, key, 1, -CLOSING_SECONDS);
        gsize last = lw_peak_find_foot (samples, key, 1, OPENING_SECONDS);
        Blink blink = { first, key, last, first, last };

        /* Two tops of just the same height are one blink. */
        if ((blink.first >= previous || lids->values[key] != lids->values[previous])
            && is_blink (channels, lids, blink))
          {
            g_array_append_val (blinks, blink);
            previous = key;
          }
      }

  add_cut_blink (channels, lids, TRUE, blinks);
  add_cut_blink (channels, lids, FALSE, blinks);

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
      float foot = raw[i < blink.peak ? blink.before : blink.after];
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
