#include "bake/acting/lw-closure.h"

#include "bake/curves/lw-lip-gap.h"
#include "bake/curves/lw-mix.h"

/* Just under what a sealed closure is sure to reach. */
#define SEALED_WEIGHT 0.85

/* Gaps between the lips, in units of jawOpen. A tracker never reads quite 0, and a narrow ramp
 * would magnify its jitter. */
#define SHUT_GAP 0.05
#define OPEN_GAP 0.25
#define RESTING_GAP 0.07
#define SPEAKING_GAP 0.12

/* 0 where the sum of @terms is @open, and 1 where it is @shut. */
static LwChannel *
ramp (const LwTerm *terms, guint n_terms, double open, double shut, LwGrid grid)
{
  g_autoptr (LwChannel) sum = lw_mix_sum ("closure", terms, n_terms, grid);
  g_autoptr (LwChannel) scaled = lw_mix_scale (sum, 1 / (shut - open), open / (open - shut));

  return lw_mix_clamp (scaled);
}

LwChannel *
lw_closure_from_visemes (const LwVisemeCurves *visemes, LwGrid grid)
{
  LwTerm terms[2];
  guint n_terms = 0;

  if (visemes->of[LW_VISEME_PP] != NULL)
    terms[n_terms++] = (LwTerm){ visemes->of[LW_VISEME_PP], 1 };
  if (visemes->of[LW_VISEME_FF] != NULL)
    terms[n_terms++] = (LwTerm){ visemes->of[LW_VISEME_FF], 1 };

  return n_terms > 0 ? ramp (terms, n_terms, 0, SEALED_WEIGHT, grid) : NULL;
}

/* What is left of @value after @seconds. A 1 always reaches the next key, however few there are. */
static float
fade (float value, double seconds)
{
  return MAX (value - seconds / LW_CLOSURE_REACH, value == 1 ? 0.5 : 0);
}

/* Lets each of @values spread both ways: a 1 holds for half the reach, and is gone at its end. */
static void
spread (float *values, const double *times, gsize n_keys)
{
  for (gsize i = 1; i < n_keys; i++)
    values[i] = MAX (values[i], fade (values[i - 1], times[i] - times[i - 1]));
  for (gsize i = n_keys - 1; i > 0; i--)
    values[i - 1] = MAX (values[i - 1], fade (values[i], times[i] - times[i - 1]));
  for (gsize i = 0; i < n_keys; i++)
    values[i] = MIN (2 * values[i], 1);
}

/* Lips that are @shut with no @parted ones just before or after are resting, not speaking. */
static LwChannel *
leave_out_rests (const LwChannel *shut, const LwChannel *parted, LwGrid grid)
{
  g_autoptr (GBytes) frames =
    lw_mix_get_frame_times (grid, (LwRange){ shut->times[0], shut->times[shut->n_keys - 1] });
  g_autoptr (GBytes) time_bytes = shut->keying == LW_KEYS_SAMPLED
                                    ? g_bytes_ref (shut->time_bytes)
                                    : lw_mix_merge_times (shut->time_bytes, frames);
  const double *times = g_bytes_get_data (time_bytes, NULL);
  gsize n_keys = g_bytes_get_size (time_bytes) / sizeof (double);
  g_autofree float *nearness = g_new (float, n_keys);
  float *values = g_new (float, n_keys);
  g_autoptr (GBytes) value_bytes = g_bytes_new_take (values, n_keys * sizeof (float));

  lw_channel_sample_many (parted, times, n_keys, nearness);
  spread (nearness, times, n_keys);

  lw_channel_sample_many (shut, times, n_keys, values);
  for (gsize i = 0; i < n_keys; i++)
    values[i] *= nearness[i];

  return lw_channel_new (shut->name, shut->kind, shut->keying, time_bytes, value_bytes);
}

LwChannel *
lw_closure_from_capture (const GPtrArray *curves, LwGrid grid)
{
  g_autoptr (LwChannel) gap = lw_lip_gap_measure (curves, grid);
  g_autoptr (LwChannel) shut = NULL;
  g_autoptr (LwChannel) parted = NULL;

  if (gap == NULL)
    return NULL;

  shut = ramp (&(LwTerm){ gap, 1 }, 1, OPEN_GAP, SHUT_GAP, grid);
  parted = ramp (&(LwTerm){ gap, 1 }, 1, RESTING_GAP, SPEAKING_GAP, grid);
  return leave_out_rests (shut, parted, grid);
}

void
lw_closure_add (LwChannel **closure, LwChannel *other, LwGrid grid)
{
  g_autoptr (LwChannel) first = *closure;
  g_autoptr (LwChannel) second = other;

  if (first != NULL && second != NULL)
    *closure = ramp ((LwTerm[]){ { first, 1 }, { second, 1 } }, 2, 0, 1, grid);
  else
    *closure = first != NULL ? g_steal_pointer (&first) : g_steal_pointer (&second);
}
