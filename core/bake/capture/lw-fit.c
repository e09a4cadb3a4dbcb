#include "bake/capture/lw-fit.h"

#include <math.h>

#include "bake/capture/lw-real-face.h"
#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-retarget.h"
#include "model/lw-parallel.h"

#define MAX_STEPS 24
#define MAX_SURVEY_FRAMES 2000
#define BLOCK_FRAMES 1024

/* A miss above this share of the curves' own squares shows a real face, rather than curves baked
 * from visemes. */
#define REAL_FACE_MISS 0.03

/* One target of the rig that speech moves. */
typedef struct
{
  const LwChannel *channel;
  double weights[LW_N_VISEMES];
} Axis;

typedef struct
{
  GArray *axes;             /* of Axis */
  const LwChannel *closing; /* ARKit's mouthClose, which undoes jawOpen; nullable */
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

  return MAX (0, value);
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

/* It is judged over the whole take, so that every range gets the same answer. */
static gboolean
is_real_face (const Fit *self, const LwChannel *clock)
{
  gsize n_frames = MIN (clock->n_keys, MAX_SURVEY_FRAMES);
  double weights[LW_N_VISEMES];
  double miss = 0, squares = 0;

  for (gsize i = 0; i < n_frames; i++)
    {
      double time = clock->times[i * clock->n_keys / n_frames];

      miss += solve (self, time, weights);
      for (guint axis = 0; axis < self->axes->len; axis++)
        squares += pow (measure (self, get_axis (self, axis), time), 2);
    }

  return miss > REAL_FACE_MISS * squares;
}

/* A capture is fitted at its own frames, and keyed curves on every frame. */
static LwChannel *
make_clock (const Fit *self, LwGrid grid, LwRange range)
{
  const LwChannel *first = get_axis (self, 0)->channel;
  g_autoptr (GBytes) frames = NULL;

  if (first->keying == LW_KEYS_SAMPLED)
    return lw_channel_new_slice (first, range);

  frames = lw_mix_get_frame_times (grid, range);
  return lw_mix_resample (first, frames);
}

/* Returns %NULL if @channels are no real face. */
static LwRealFace *
find_real_face (const Fit *self, const GPtrArray *channels, LwGrid grid)
{
  g_autoptr (LwChannel) clock = NULL;
  LwRange take = { 0 };

  for (guint i = 0; i < self->axes->len; i++)
    {
      const LwChannel *channel = get_axis (self, i)->channel;

      take.end = MAX (take.end, channel->times[channel->n_keys - 1]);
    }

  clock = make_clock (self, grid, take);
  return is_real_face (self, clock) ? lw_real_face_new (channels, clock) : NULL;
}

typedef struct
{
  const Fit *fit;
  const LwRealFace *face; /* nullable */
  const LwChannel *clock;
  float *const *values; /* for each viseme */
  GCancellable *cancellable;
} Frames;

static void
fit_block (gsize block, gpointer data)
{
  const Frames *self = data;
  gsize end = MIN ((block + 1) * BLOCK_FRAMES, self->clock->n_keys);

  for (gsize i = block * BLOCK_FRAMES; i < end && !g_cancellable_is_cancelled (self->cancellable);
       i++)
    {
      double weights[LW_N_VISEMES];

      if (self->face != NULL)
        lw_real_face_read (self->face, self->clock->times[i], weights);
      else
        solve (self->fit, self->clock->times[i], weights);
      for (LwViseme v = 0; v < LW_N_VISEMES; v++)
        self->values[v][i] = weights[v];
    }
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
  g_autoptr (LwRealFace) face = NULL;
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
          Axis axis = { channel };

          memcpy (axis.weights, target->weights, sizeof axis.weights);
          g_array_append_val (axes, axis);
        }
    }
  if (axes->len == 0)
    return curves;

  choose_candidates (&fit, rig, model);
  if (lw_rig_is (rig, "arkit"))
    face = find_real_face (&fit, channels, grid);

  clock = make_clock (&fit, grid, range);
  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    values[v] = g_new0 (float, clock->n_keys);

  lw_parallel_for ((clock->n_keys + BLOCK_FRAMES - 1) / BLOCK_FRAMES, clock->n_keys * axes->len,
                   fit_block, &(Frames){ &fit, face, clock, values, cancellable });

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      g_autoptr (LwChannel) fitted = lw_channel_new_with_values (clock, values[v]);

      if (lw_channel_get_extent (fitted).max > 0)
        curves.of[v] = lw_channel_new_renamed (fitted, lw_viseme_get_name (v));
    }

  return curves;
}
