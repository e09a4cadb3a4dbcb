#include "bake/capture/lw-fit.h"

#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-retarget.h"

#define MAX_STEPS 24
#define MAX_SURVEY_FRAMES 2000

/* A mean squared miss above this shows a real face, rather than curves baked from visemes. */
#define REAL_FACE_MISS 0.004

/* How far to each side a shut mouth must be open for it to be a P, B or M rather than a rest. */
#define CLOSURE_REACH 0.12

/* One target of the rig that speech moves. */
typedef struct
{
  const LwChannel *channel;
  double weights[LW_N_VISEMES];
  double rest; /* its level when the mouth is still */
  double gain;
} Axis;

typedef struct
{
  GArray *axes;             /* of Axis */
  const LwChannel *closing; /* ARKit's mouthClose, which undoes jawOpen; nullable */
  const Axis *jaw;          /* set for a real face only */
  gboolean is_candidate[LW_N_VISEMES];
  double overlap[LW_N_VISEMES][LW_N_VISEMES]; /* the dot product of each two visemes */
} Fit;

static Axis *
get_axis (const Fit *self, guint index)
{
  return &g_array_index (self->axes, Axis, index);
}

static double
measure (const Fit *self, const Axis *axis, double time)
{
  double value = lw_channel_sample (axis->channel, time);

  if (axis->channel->unit == LW_ARKIT_JAW_OPEN && self->closing != NULL)
    value -= lw_channel_sample (self->closing, time);

  return MAX (0, axis->gain * (value - axis->rest));
}

/* Least squares over weights that sum to 1. Several mixes can give one face, so the search starts
 * from the nearest single viseme and moves weight between two at a time, which keeps the answer
 * sparse. Returns the squared miss. */
static double
solve (const Fit *self, double time, double *weights)
{
  double likeness[LW_N_VISEMES] = { 0 };
  double slope[LW_N_VISEMES];
  LwViseme nearest = LW_VISEME_SIL;
  double miss = 0;

  for (guint i = 0; i < self->axes->len; i++)
    {
      double value = measure (self, get_axis (self, i), time);

      miss += value * value;
      for (LwViseme v = 0; v < LW_N_VISEMES; v++)
        likeness[v] += value * get_axis (self, i)->weights[v];
    }

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    if (self->is_candidate[v]
        && self->overlap[v][v] - 2 * likeness[v]
             < self->overlap[nearest][nearest] - 2 * likeness[nearest])
      nearest = v;

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      weights[v] = v == nearest;
      slope[v] = self->overlap[v][nearest] - likeness[v];
    }

  for (int step = 0; step < MAX_STEPS; step++)
    {
      LwViseme to = LW_VISEME_SIL;
      LwViseme from = LW_VISEME_UNKNOWN;
      double amount;

      for (LwViseme v = 0; v < LW_N_VISEMES; v++)
        {
          if (self->is_candidate[v] && slope[v] < slope[to])
            to = v;
          if (weights[v] > 0 && (from == LW_VISEME_UNKNOWN || slope[v] > slope[from]))
            from = v;
        }
      if (from == LW_VISEME_UNKNOWN || slope[from] - slope[to] < 1e-4)
        break;

      amount = (slope[from] - slope[to])
               / (self->overlap[to][to] + self->overlap[from][from] - 2 * self->overlap[to][from]);
      amount = MIN (amount, weights[from]);
      weights[from] -= amount;
      weights[to] += amount;
      for (LwViseme v = 0; v < LW_N_VISEMES; v++)
        slope[v] += amount * (self->overlap[v][to] - self->overlap[v][from]);
    }

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    miss += weights[v] * (slope[v] - likeness[v]);

  return miss;
}

static void
add_overlap (Fit *self, const double *weights)
{
  for (LwViseme a = 0; a < LW_N_VISEMES; a++)
    for (LwViseme b = 0; b < LW_N_VISEMES; b++)
      self->overlap[a][b] += weights[a] * weights[b];
}

/* Where the rig draws several visemes alike, only the one that the drawing is read as competes. */
static void
choose_candidates (Fit *self, const LwRig *rig, LwModel model)
{
  LwVocabulary drawn = lw_vocabulary_from_id (rig->id);

  for (LwViseme a = 0; a < LW_N_VISEMES; a++)
    {
      const char *shape = lw_vocabulary_get_shape (drawn, a, model);

      self->is_candidate[a] = shape == NULL || lw_vocabulary_get_viseme (drawn, shape, model) == a;
    }

  for (guint i = 0; i < rig->targets->len; i++)
    add_overlap (self, lw_rig_get_target (rig, i)->weights);
}

static double
get_quantile (const Fit *self, const Axis *axis, double share)
{
  gsize n_frames = MIN (axis->channel->n_keys, MAX_SURVEY_FRAMES);
  g_autofree double *values = g_new (double, n_frames);

  for (gsize i = 0; i < n_frames; i++)
    values[i] = measure (self, axis, axis->channel->times[i * axis->channel->n_keys / n_frames]);
  qsort (values, n_frames, sizeof *values, lw_compare_doubles);

  return values[(gsize) (share * (n_frames - 1))];
}

/* Stretches an axis to the reach that the visemes have on it, and weighs it by how much it tells:
 * the jaw most, then rounding, while the rest also serve expressions. */
static void
calibrate_axis (const Fit *self, Axis *axis)
{
  LwArkit unit = axis->channel->unit;
  gboolean is_jaw = unit == LW_ARKIT_JAW_OPEN;
  double emphasis = is_jaw                                                           ? 2.5
                    : unit == LW_ARKIT_MOUTH_FUNNEL || unit == LW_ARKIT_MOUTH_PUCKER ? 1
                                                                                     : 0.4;
  double reach = 0;

  axis->rest = get_quantile (self, axis, 0.1);
  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      reach = MAX (reach, axis->weights[v]);
      axis->weights[v] *= emphasis;
    }

  reach /= MAX (get_quantile (self, axis, 0.96), 0.01);
  axis->gain = emphasis * MIN (reach, is_jaw ? 8 : 2);
}

/* A real face rests with many weights a little on, and speaks with other moves than the presets
 * make. Both are judged over the whole take, so that every range gets the same answer. */
static void
calibrate (Fit *self)
{
  const LwChannel *first = get_axis (self, 0)->channel;
  gsize n_frames = MIN (first->n_keys, MAX_SURVEY_FRAMES);
  double weights[LW_N_VISEMES];
  double miss = 0;

  for (gsize i = 0; i < n_frames; i++)
    miss += solve (self, first->times[i * first->n_keys / n_frames], weights);
  if (miss / n_frames < REAL_FACE_MISS)
    return;

  memset (self->overlap, 0, sizeof self->overlap);
  for (guint i = 0; i < self->axes->len; i++)
    {
      Axis *axis = get_axis (self, i);

      calibrate_axis (self, axis);
      add_overlap (self, axis->weights);
      if (axis->channel->unit == LW_ARKIT_JAW_OPEN)
        self->jaw = axis;
    }
}

/* The most that the jaw opens within reach in one direction, as a share of "aa". */
static double
measure_opening (const Fit *self, double time, int direction)
{
  double most = 0;

  for (int step = 1; step <= 3; step++)
    {
      double opening = measure (self, self->jaw, time + direction * step * CLOSURE_REACH / 3);

      most = MAX (most, opening);
    }

  return most / self->jaw->weights[LW_VISEME_AA];
}

/* 0 at @off and 1 at @on. */
static double
ramp (double value, double off, double on)
{
  return CLAMP ((value - off) / (on - off), 0, 1);
}

/* Trackers barely see lips press, but they do see a mouth shut for a moment between two openings.
 */
static void
find_closure (const Fit *self, double time, double *weights)
{
  double now = measure_opening (self, time, 0);
  double before = measure_opening (self, time, -1);
  double after = measure_opening (self, time, 1);
  double teeth = weights[LW_VISEME_SS] + weights[LW_VISEME_I] + weights[LW_VISEME_FF];
  double closure =
    ramp (MIN (before, after), 0.15, 0.25) * ramp (now, 0.2, 0.1) * ramp (teeth, 0.55, 0.4);

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    weights[v] *= 1 - closure;
  weights[LW_VISEME_PP] += closure;
}

LwVisemeCurves
lw_fit_visemes (const GPtrArray *channels,

                const LwRig *rig,
                LwModel model,
                LwRange range,
                LwGrid grid,
                GCancellable *cancellable)
{
  g_autoptr (GArray) axes = g_array_new (FALSE, FALSE, sizeof (Axis));
  g_autoptr (LwChannel) clock = NULL;
  Fit fit = { .axes = axes };
  LwVisemeCurves curves = { 0 };
  float *values[LW_N_VISEMES];

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      const LwTarget *target = lw_rig_match_channel (rig, channel);

      if (channel->unit == LW_ARKIT_MOUTH_CLOSE)
        fit.closing = channel;
      if (target != NULL && lw_target_speaks (target))
        {
          Axis axis = { channel, .gain = 1 };

          memcpy (axis.weights, target->weights, sizeof axis.weights);
          g_array_append_val (axes, axis);
        }
    }
  if (axes->len == 0)
    return curves;

  choose_candidates (&fit, rig, model);
  if (lw_rig_is (rig, "arkit"))
    calibrate (&fit);

  /* A capture is fitted at its own frames, and keyed curves on every frame. */
  if (get_axis (&fit, 0)->channel->keying == LW_KEYS_SAMPLED)
    {
      clock = lw_channel_new_slice (get_axis (&fit, 0)->channel, range);
    }
  else
    {
      g_autoptr (GBytes) frames = lw_mix_get_frame_times (grid, range);

      clock = lw_mix_resample (get_axis (&fit, 0)->channel, frames);
    }

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    values[v] = g_new0 (float, clock->n_keys);

  for (gsize i = 0; i < clock->n_keys && !g_cancellable_is_cancelled (cancellable); i++)
    {
      double weights[LW_N_VISEMES];

      solve (&fit, clock->times[i], weights);
      if (fit.jaw != NULL)
        find_closure (&fit, clock->times[i], weights);
      for (LwViseme v = 0; v < LW_N_VISEMES; v++)
        values[v][i] = weights[v];
    }

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      g_autoptr (LwChannel) fitted = lw_channel_new_with_values (clock, values[v]);

      if (lw_channel_get_extent (fitted).max > 0)
        curves.of[v] = lw_channel_new_renamed (fitted, lw_viseme_get_name (v));
    }

  return curves;
}
