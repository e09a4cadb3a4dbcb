#include "bake/curves/lw-smooth.h"

#include <math.h>

#include "bake/curves/lw-lip-gap.h"
#include "bake/curves/lw-lost-frames.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-peak.h"
#include "model/lw-ease.h"
#include "model/lw-recipe.h"

/* A fixed width lets the compiler work on several frames at once. */
#define LANES 8

/* A deliberate move goes out and back by so much, each way within the reach. It is judged on a copy
 * that is smoothed a little, and lasts longer than one frame of a fast capture. */
#define LEAST_MOVE 0.1
#define LEAST_MOVE_DEGREES 3.0
#define MOVE_REACH 0.3
#define JUDGING_SIGMA 0.015
#define LEAST_MOVE_SECONDS 0.025

/* A frame that gets its own value back, and the seconds over which its neighbours follow. */
typedef struct
{
  gsize key;
  double before;
  double after;
  float loss;
} Anchor;

static float *
make_kernel (double sigma, gsize radius)
{
  float *kernel = g_new (float, 2 * radius + 1);
  double total = 0;

  for (gsize i = 0; i <= 2 * radius; i++)
    total += kernel[i] = exp (-0.5 * pow (((double) i - radius) / sigma, 2));
  for (gsize i = 0; i <= 2 * radius; i++)
    kernel[i] /= total;

  return kernel;
}

void
lw_smooth_values (float *values, gsize n_values, double sigma)
{
  gsize radius = ceil (3 * sigma);
  gsize n_padded = n_values + 2 * radius + LANES;
  g_autofree float *kernel = NULL;
  g_autofree float *padded = NULL;

  if (sigma < 0.01 || n_values == 0)
    return;

  kernel = make_kernel (sigma, radius);
  padded = g_new0 (float, n_padded);
  for (gsize i = 0; i < n_padded; i++)
    padded[i] = values[MIN (MAX (i, radius) - radius, n_values - 1)];

  for (gsize first = 0; first < n_values; first += LANES)
    {
      float sums[LANES] = { 0 };

      for (gsize tap = 0; tap <= 2 * radius; tap++)
        for (gsize lane = 0; lane < LANES; lane++)
          sums[lane] += kernel[tap] * padded[first + tap + lane];
      memcpy (values + first, sums, MIN (LANES, n_values - first) * sizeof *sums);
    }
}

static double
get_least_move (const LwChannel *channel)
{
  switch (channel->kind)
    {
    case LW_CHANNEL_WEIGHT:
      return LEAST_MOVE;
    case LW_CHANNEL_DEGREES:
      return LEAST_MOVE_DEGREES;
    case LW_CHANNEL_RADIANS:
      return LEAST_MOVE_DEGREES * G_PI / 180;
    case LW_CHANNEL_POSE:
    case LW_CHANNEL_NUMBER:
    default:
      return INFINITY;
    }
}

/* The key of @raw that goes furthest, between @first and @last and close to @key. */
static gsize
find_top (LwSamples raw, gsize key, int sign, gsize first, gsize last)
{
  gsize top = key;

  for (gsize i = first + 1; i < last; i++)
    if (fabs (raw.times[i] - raw.times[key]) <= 3 * JUDGING_SIGMA
        && sign * (raw.values[i] - raw.values[top]) > 0)
      top = i;

  return top;
}

static void
anchor_move (LwSamples raw, LwSamples judged, gsize key, double least, GArray *anchors)
{
  int sign = lw_peak_get_sign (judged, key, MOVE_REACH);
  gsize first, last;
  double rise, fall, half;
  Anchor anchor = { 0 };

  if (sign == 0)
    return;

  first = lw_peak_find_foot (judged, key, sign, -MOVE_REACH);
  rise = sign * (judged.values[key] - judged.values[first]);
  if (rise < least)
    return;

  last = lw_peak_find_foot (judged, key, sign, MOVE_REACH);
  fall = sign * (judged.values[key] - judged.values[last]);
  if (fall < least)
    return;

  anchor.key = find_top (raw, key, sign, first, last);
  half = (raw.values[anchor.key] + judged.values[rise < fall ? first : last]) / 2;
  anchor.before = 2 * lw_peak_measure_side (raw, anchor.key, first, half);
  anchor.after = 2 * lw_peak_measure_side (raw, anchor.key, last, half);
  if (anchor.before + anchor.after >= 2 * LEAST_MOVE_SECONDS)
    g_array_append_val (anchors, anchor);
}

static void
anchor_moves (const LwSmoother *self, LwSamples raw, double least, GArray *anchors)
{
  g_autofree float *values = g_memdup2 (raw.values, raw.n_keys * sizeof (float));

  lw_smooth_values (values, raw.n_keys, JUDGING_SIGMA * lw_rate_get_fps (self->rate));
  for (gsize key = 1; key + 1 < raw.n_keys; key++)
    if ((values[key] - values[key - 1]) * (values[key + 1] - values[key]) <= 0)
      anchor_move (raw, (LwSamples){ raw.times, values, raw.n_keys }, key, least, anchors);
}

static void
anchor_closures (const GArray *closures, LwSamples raw, GArray *anchors)
{
  const double *times = (const double *) (gpointer) closures->data;

  for (gsize i = closures->len > 0 ? lw_times_search (times, closures->len, raw.times[0]) : 0;
       i < closures->len && times[i] <= raw.times[raw.n_keys - 1]; i++)
    {
      Anchor anchor = { lw_times_search (raw.times, raw.n_keys, times[i] + LW_SAME_TIME), INFINITY,
                        INFINITY };

      if (times[i] >= raw.times[0])
        g_array_append_val (anchors, anchor);
    }
}

static int
compare_anchors (gconstpointer a, gconstpointer b)
{
  gsize first = ((const Anchor *) a)->key, second = ((const Anchor *) b)->key;

  return (first > second) - (first < second);
}

/* Eases the loss back in on one side, without passing the anchor's own value. */
static void
restore_side (LwSamples raw, const Anchor *anchor, gssize step, double reach, float *values)
{
  float top = raw.values[anchor->key];

  for (gssize i = (gssize) anchor->key + step; i >= 0 && i < (gssize) raw.n_keys; i += step)
    {
      double distance = fabs (raw.times[i] - raw.times[anchor->key]);
      float room = top - values[i];

      if (distance >= reach)
        break;
      if (room * anchor->loss > 0)
        values[i] += copysign (
          MIN (fabsf (anchor->loss) * lw_ease (1 - distance / reach), fabsf (room)), room);
    }
}

/* No anchor reaches the next, so each ends at just its own value. */
static void
restore (LwSamples raw, GArray *anchors, double reach, float *values)
{
  Anchor *all;

  g_array_sort (anchors, compare_anchors);
  all = (Anchor *) (gpointer) anchors->data;
  for (guint i = 0; i < anchors->len; i++)
    all[i].loss = raw.values[all[i].key] - values[all[i].key];

  for (guint i = 0; i < anchors->len; i++)
    {
      double time = raw.times[all[i].key];
      double before = i > 0 ? time - raw.times[all[i - 1].key] : reach;
      double after = i + 1 < anchors->len ? raw.times[all[i + 1].key] - time : reach;

      values[all[i].key] = raw.values[all[i].key];
      restore_side (raw, &all[i], -1, fmin (fmin (before, reach), all[i].before), values);
      restore_side (raw, &all[i], 1, fmin (fmin (after, reach), all[i].after), values);
    }
}

/* Most curves of a take never move so far, and need no search. */
static gboolean
spans (LwSamples raw, double distance)
{
  float low = raw.values[0], high = low;

  for (gsize i = 1; i < raw.n_keys && high - low < distance; i++)
    {
      low = MIN (low, raw.values[i]);
      high = MAX (high, raw.values[i]);
    }

  return high - low >= distance;
}

static void
smooth_naturally (const LwSmoother *self, const LwChannel *channel, LwSamples raw, float *values)
{
  g_autoptr (GArray) anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));
  double least = get_least_move (channel);

  lw_smooth_values (values, raw.n_keys, self->seconds * lw_rate_get_fps (self->rate));
  if (spans (raw, least))
    anchor_moves (self, raw, least, anchors);
  if (self->closures != NULL && lw_lip_gap_has_unit (channel->unit))
    anchor_closures (self->closures, raw, anchors);
  restore (raw, anchors, 2.5 * self->seconds, values);
}

LwSmoother
lw_smoother_make (double seconds, LwRate rate, const LwSettings *recipe, const GPtrArray *curves)
{
  gboolean is_plain = lw_recipe_get_model (recipe) == LW_MODEL_CLASSIC
                      || lw_settings_get_boolean (recipe, "plain-smooth");

  return (LwSmoother){ seconds, rate, is_plain,
                       is_plain ? NULL : lw_lip_gap_find_closures (curves, LW_GRID (rate)) };
}

void
lw_smoother_clear (LwSmoother *self)
{
  g_clear_pointer (&self->closures, g_array_unref);
}

double
lw_smoother_get_reach (double seconds)
{
  return seconds > 0 ? 6 * seconds + MOVE_REACH + 6 * JUDGING_SIGMA : 0;
}

void
lw_smoother_run (const LwSmoother *self, const LwChannel *channel, LwKeySpan span, float *values)
{
  memcpy (values, channel->values + span.first, (span.end - span.first) * sizeof *values);
  if (self->is_plain)
    {
      lw_smooth_values (values, span.end - span.first,
                        self->seconds * lw_rate_get_fps (self->rate));
      return;
    }

  /* The frames on the two sides of a lost face are no neighbours. */
  for (gsize first = span.first, end; first < span.end; first = end)
    {
      end = lw_find_lost_frames (channel, (LwKeySpan){ first, span.end }, self->rate);
      smooth_naturally (self, channel,
                        (LwSamples){ channel->times + first, channel->values + first, end - first },
                        values + (first - span.first));
    }
}

LwChannel *
lw_smoother_apply (const LwSmoother *self, const LwChannel *channel, GBytes *frames)
{
  g_autoptr (LwChannel) sampled = channel->keying != LW_KEYS_SAMPLED
                                    ? lw_mix_resample (channel, frames)
                                    : lw_channel_ref (channel);
  float *values = g_new (float, sampled->n_keys);

  lw_smoother_run (self, sampled, (LwKeySpan){ 0, sampled->n_keys }, values);
  return lw_channel_new_with_values (sampled, values);
}
