#include "bake/curves/lw-lip-gap.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-peak.h"

/* A closure is told from a resting mouth's jitter by lips that part this far, this soon. */
#define PARTING 0.05
#define PARTING_SECONDS 0.15

#define NEARLY_SEALED_GAP 0.1

static const struct
{
  LwArkit unit;
  double share;
} parts[] = {
  { LW_ARKIT_JAW_OPEN, 1 },
  { LW_ARKIT_MOUTH_CLOSE, -1 },
  { LW_ARKIT_MOUTH_LOWER_DOWN_LEFT, 0.1 },
  { LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT, 0.1 },
  { LW_ARKIT_MOUTH_UPPER_UP_LEFT, 0.1 },
  { LW_ARKIT_MOUTH_UPPER_UP_RIGHT, 0.1 },
};

LwChannel *
lw_lip_gap_measure (const GPtrArray *curves, LwGrid grid)
{
  LwTerm terms[G_N_ELEMENTS (parts)];
  guint n_terms = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      int index = lw_channel_array_find (curves, lw_arkit_get_name (parts[i].unit));

      if (index >= 0)
        terms[n_terms++] = (LwTerm){ curves->pdata[index], parts[i].share };
      else if (parts[i].unit == LW_ARKIT_JAW_OPEN)
        return NULL;
    }

  return lw_mix_sum ("gap", terms, n_terms, grid);
}

double
lw_lip_gap_get_share (LwArkit unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i].unit == unit)
      return parts[i].share;

  return 0;
}

gboolean
lw_lip_gap_has_unit (LwArkit unit)
{
  return lw_lip_gap_get_share (unit) != 0;
}

static gboolean
parts_within (LwSamples gap, gsize key, double reach)
{
  return gap.values[lw_peak_find_foot (gap, key, -1, reach)]
         >= MAX (gap.values[key], LW_SEALED_GAP) + PARTING;
}

static gboolean
is_closure (LwSamples gap, gsize key)
{
  const float *at = gap.values + key;

  /* The frames just inside a closure's edge would be parted by the blur too. */
  if (*at <= LW_SEALED_GAP
      && (parts_within (gap, key, -PARTING_SECONDS / 2)
          || parts_within (gap, key, PARTING_SECONDS / 2)))
    return TRUE;
  if (key == 0 || key + 1 == gap.n_keys)
    return FALSE;

  if (*at <= LW_SEALED_GAP
      && ((at[-1] > LW_SEALED_GAP && parts_within (gap, key, -PARTING_SECONDS))
          || (at[1] > LW_SEALED_GAP && parts_within (gap, key, PARTING_SECONDS))))
    return TRUE;

  return *at <= NEARLY_SEALED_GAP && lw_peak_get_sign (gap, key, PARTING_SECONDS) < 0
         && parts_within (gap, key, -PARTING_SECONDS) && parts_within (gap, key, PARTING_SECONDS);
}

GArray *
lw_lip_gap_find_closures (const GPtrArray *curves, LwGrid grid)
{
  g_autoptr (LwChannel) gap = lw_lip_gap_measure (curves, grid);
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize key = 0; gap != NULL && key < gap->n_keys; key++)
    if (is_closure (LW_SAMPLES (gap), key))
      g_array_append_vals (times, &gap->times[key], 1);

  return times;
}
