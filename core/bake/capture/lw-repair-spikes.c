/* A spike is one frame that leaves both its neighbours, far faster than the curve moves beside it.
 */

#include <math.h>

#include "bake/capture/lw-repair-private.h"
#include "bake/curves/lw-lip-gap.h"

#define LEAST_JUMP 0.15
#define LEAST_JUMP_DEGREES 5.0
#define SUDDENNESS 3

/* A face can really go and come back in a frame that lasts so long. */
#define LONGEST_FRAME 0.045

/* So can the lids and the lips in one that lasts so long, if they move as they would. */
#define SHORTEST_CLOSURE 0.025
#define CLOSED_GAP 0.1
#define WIDEST_GAP_BESIDE 0.45

static double
get_least_jump (const LwChannel *channel)
{
  if (channel->kind == LW_CHANNEL_WEIGHT)
    return LEAST_JUMP;

  return LEAST_JUMP_DEGREES * (channel->kind == LW_CHANNEL_RADIANS ? G_PI / 180 : 1);
}

/* How far @curve is, at the middle of three @times, above both of the others. */
static double
measure_top (const LwChannel *curve, const double *times, int sign)
{
  return sign * lw_channel_sample (curve, times[1])
         - MAX (sign * lw_channel_sample (curve, times[0]),
                sign * lw_channel_sample (curve, times[2]));
}

static gboolean
has_top (const GPtrArray *curves, LwArkit unit, const double *times, double least)
{
  int index = lw_channel_array_find (curves, lw_arkit_get_name (unit));

  return index >= 0 && measure_top (curves->pdata[index], times, 1) >= least;
}

/* Whether the middle of three @times is a blink or a closure that moves @unit. @gap is nullable. */
static gboolean
is_real (const GPtrArray *curves, const LwChannel *gap, LwArkit unit, const double *times)
{
  if (unit == LW_ARKIT_NONE || times[2] - times[0] < 2 * SHORTEST_CLOSURE)
    return FALSE;

  if (lw_arkit_get_region (unit) == LW_REGION_EYES)
    return has_top (curves, LW_ARKIT_EYE_BLINK_LEFT, times, LEAST_JUMP)
           && has_top (curves, LW_ARKIT_EYE_BLINK_RIGHT, times, LEAST_JUMP);

  /* The jaw drops behind closed lips, which bridging only one of the two would part. */
  if ((unit == LW_ARKIT_JAW_OPEN || unit == LW_ARKIT_MOUTH_CLOSE) && gap != NULL
      && lw_channel_sample (gap, times[1]) <= CLOSED_GAP
      && has_top (curves, LW_ARKIT_JAW_OPEN, times, LEAST_JUMP / 2)
      && has_top (curves, LW_ARKIT_MOUTH_CLOSE, times, LEAST_JUMP / 2))
    return TRUE;

  return lw_arkit_is_speech (unit) && gap != NULL && lw_channel_sample (gap, times[1]) <= CLOSED_GAP
         && measure_top (gap, times, -1) >= LEAST_JUMP / 2
         && lw_channel_sample (gap, times[0]) <= WIDEST_GAP_BESIDE;
}

static gboolean
is_spike (const LwChannel *channel, gsize key, float least)
{
  const float *at = channel->values + key;
  float out = *at - at[-1], back = *at - at[1];
  float jump = MIN (fabsf (out), fabsf (back)), beside;

  if (jump < least || out * back < 0
      || channel->times[key + 1] - channel->times[key - 1] > 2 * LONGEST_FRAME)
    return FALSE;

  beside = MAX (key > 1 ? fabsf (at[-1] - at[-2]) : 0,
                key + 2 < channel->n_keys ? fabsf (at[2] - at[1]) : 0);
  return jump > SUDDENNESS * beside;
}

/* Returns %NULL if @channel has no spike. */
static float *
dup_without_spikes (const LwChannel *channel,
                    const GPtrArray *curves,
                    const LwChannel *gap,
                    GArray *marks)
{
  float least = get_least_jump (channel);
  float *values = NULL;

  for (gsize key = 1; key + 1 < channel->n_keys; key++)
    {
      const double *times = channel->times + key - 1;
      LwMark mark;

      if (!is_spike (channel, key, least) || is_real (curves, gap, channel->unit, times))
        continue;

      if (values == NULL)
        values = g_memdup2 (channel->values, channel->n_keys * sizeof *values);
      values[key] =
        values[key - 1]
        + (values[key + 1] - values[key - 1]) * (times[1] - times[0]) / (times[2] - times[0]);

      mark = (LwMark){ { times[0], times[2] }, times[1], LW_MARK_SPIKE_REMOVED, channel->unit };
      g_array_append_val (marks, mark);
    }

  return values;
}

void
_lw_remove_spikes (GPtrArray *channels, LwRate rate, GArray *marks)
{
  g_autoptr (GPtrArray) curves = lw_channel_array_new ();
  g_autoptr (LwChannel) gap = lw_lip_gap_measure (channels, LW_GRID (rate));
  g_autoptr (GArray) found = lw_marks_new ();

  for (guint i = 0; i < channels->len; i++)
    g_ptr_array_add (curves, lw_channel_ref (channels->pdata[i]));

  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];
      float *values = curve->keying == LW_KEYS_SAMPLED
                          && (curve->kind == LW_CHANNEL_WEIGHT || lw_channel_is_angle (curve))
                        ? dup_without_spikes (curve, curves, gap, found)
                        : NULL;

      if (values != NULL)
        lw_channel_array_replace (channels, i, lw_channel_new_with_values (curve, values));
    }

  /* A bad frame is one mark, however many curves it is in. */
  lw_marks_sort (found);
  for (guint i = 0; i < found->len; i++)
    if (i > 0 && lw_marks_get (found, i)->time == lw_marks_get (found, i - 1)->time)
      g_array_index (marks, LwMark, marks->len - 1).unit = LW_ARKIT_NONE;
    else
      g_array_append_vals (marks, lw_marks_get (found, i), 1);
}
