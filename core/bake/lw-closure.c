#include "bake/lw-closure.h"

#include "bake/lw-mix.h"

/* Just under what a sealed closure is sure to reach. */
#define SEALED_WEIGHT 0.85

/* Gaps between the lips, in units of jawOpen. A tracker never reads quite 0, and a narrow ramp
 * would magnify its jitter. */
#define SHUT_GAP 0.05
#define OPEN_GAP 0.25

/* 0 where the sum of @terms is @open, and 1 where it is @shut. */
static LwChannel *
ramp (const LwTerm *terms, guint n_terms, double open, double shut, LwRate rate)
{
  g_autoptr (LwChannel) sum = lw_mix_sum ("closure", terms, n_terms, rate);
  g_autoptr (LwChannel) scaled = lw_mix_scale (sum, 1 / (shut - open), open / (open - shut));

  return lw_mix_clamp (scaled);
}

LwChannel *
lw_closure_from_visemes (const LwVisemeCurves *visemes, LwRate rate)
{
  LwTerm terms[2];
  guint n_terms = 0;

  if (visemes->of[LW_VISEME_PP] != NULL)
    terms[n_terms++] = (LwTerm){ visemes->of[LW_VISEME_PP], 1 };
  if (visemes->of[LW_VISEME_FF] != NULL)
    terms[n_terms++] = (LwTerm){ visemes->of[LW_VISEME_FF], 1 };

  return n_terms > 0 ? ramp (terms, n_terms, 0, SEALED_WEIGHT, rate) : NULL;
}

LwChannel *
lw_closure_from_capture (const GPtrArray *curves, LwRate rate)
{
  static const struct
  {
    LwArkit unit;
    double gap;
  } parts[] = {
    { LW_ARKIT_JAW_OPEN, 1 },
    { LW_ARKIT_MOUTH_CLOSE, -1 },
    { LW_ARKIT_MOUTH_LOWER_DOWN_LEFT, 0.1 },
    { LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT, 0.1 },
    { LW_ARKIT_MOUTH_UPPER_UP_LEFT, 0.1 },
    { LW_ARKIT_MOUTH_UPPER_UP_RIGHT, 0.1 },
  };
  LwTerm terms[G_N_ELEMENTS (parts)];
  guint n_terms = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      int index = lw_channel_array_find (curves, lw_arkit_get_name (parts[i].unit));

      if (index >= 0)
        terms[n_terms++] = (LwTerm){ curves->pdata[index], parts[i].gap };
      else if (parts[i].unit == LW_ARKIT_JAW_OPEN)
        return NULL;
    }

  return ramp (terms, n_terms, OPEN_GAP, SHUT_GAP, rate);
}

void
lw_closure_add (LwChannel **closure, LwChannel *other, LwRate rate)
{
  g_autoptr (LwChannel) first = *closure;
  g_autoptr (LwChannel) second = other;

  if (first != NULL && second != NULL)
    *closure = ramp ((LwTerm[]){ { first, 1 }, { second, 1 } }, 2, 0, 1, rate);
  else
    *closure = first != NULL ? g_steal_pointer (&first) : g_steal_pointer (&second);
}
