/* The stage that lays expressions over speech and capture. */

#include "bake/acting/lw-expression-curves.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-bake-private.h"
#include "model/lw-i18n.h"

/* mouthClose only undoes jawOpen, so the two give way together. */
static gboolean
parts_lips (LwArkit unit)
{
  switch (unit)
    {
    case LW_ARKIT_JAW_OPEN:
    case LW_ARKIT_MOUTH_CLOSE:
    case LW_ARKIT_MOUTH_FUNNEL:
    case LW_ARKIT_MOUTH_STRETCH_LEFT:
    case LW_ARKIT_MOUTH_STRETCH_RIGHT:
    case LW_ARKIT_MOUTH_SHRUG_UPPER:
    case LW_ARKIT_MOUTH_LOWER_DOWN_LEFT:
    case LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT:
    case LW_ARKIT_MOUTH_UPPER_UP_LEFT:
    case LW_ARKIT_MOUTH_UPPER_UP_RIGHT:
    case LW_ARKIT_TONGUE_OUT:
      return TRUE;
    default:
      return FALSE;
    }
}

static void
add_times (GBytes **times, const LwChannel *channel, gsize first, gsize end)
{
  g_autoptr (GBytes) old = *times;
  g_autoptr (GBytes) more = g_bytes_new (channel->times + first, (end - first) * sizeof (double));

  *times = first < end ? lw_mix_merge_times (old, more) : g_steal_pointer (&old);
}

/* A sampled @clock keeps to its own frames, as far as they reach. */
static void
add_keys (GBytes **times, const LwChannel *channel, const LwChannel *clock)
{
  LwKeySpan covered = { 0 };

  if (clock->keying == LW_KEYS_SAMPLED)
    covered =
      lw_channel_find_keys (channel, (LwRange){ clock->times[0], clock->times[clock->n_keys - 1] });

  add_times (times, channel, 0, covered.first);
  add_times (times, channel, covered.end, channel->n_keys);
}

static float *
sample (const LwChannel *channel, const double *times, gsize n_times)
{
  float *values = g_new0 (float, n_times);

  if (channel != NULL)
    lw_channel_sample_many (channel, times, n_times, values);
  return values;
}

/* @base + @factor × @expression × (1 − @closure), keyed as @base is, since turning its steps into
 * frames could lose a short closure. @base and @closure are nullable. */
static LwChannel *
layer (const char *name,
       const LwChannel *base,
       const LwChannel *expression,
       double factor,
       const LwChannel *closure)
{
  const LwChannel *clock = base != NULL ? base : closure != NULL ? closure : expression;
  g_autoptr (GBytes) time_bytes = g_bytes_ref (clock->time_bytes);
  g_autoptr (GBytes) value_bytes = NULL;
  g_autofree float *added = NULL;
  g_autofree float *shut = NULL;
  const double *times;
  float *values;
  gsize n_keys;

  add_keys (&time_bytes, expression, clock);
  if (closure != NULL)
    add_keys (&time_bytes, closure, clock);

  times = g_bytes_get_data (time_bytes, NULL);
  n_keys = g_bytes_get_size (time_bytes) / sizeof (double);
  values = sample (base, times, n_keys);
  added = sample (expression, times, n_keys);
  shut = sample (closure, times, n_keys);

  /* A capture that is already out of range is left so. */
  for (gsize i = 0; i < n_keys; i++)
    values[i] =
      CLAMP (values[i] + factor * added[i] * (1 - shut[i]), MIN (values[i], 0), MAX (values[i], 1));

  value_bytes = g_bytes_new_take (values, n_keys * sizeof (float));
  return lw_channel_new (name, LW_CHANNEL_WEIGHT, clock->keying, time_bytes, value_bytes);
}

typedef struct
{
  const LwBake *bake;
  GPtrArray *channels;
  const LwChannel *closure; /* nullable */
} Layering;

static void
add_to_target (const Layering *self, const LwChannel *curve, const char *target, double factor)
{
  GPtrArray *channels = self->channels;
  int index = lw_channel_array_find (channels, target);
  const LwChannel *base = index >= 0 ? channels->pdata[index] : NULL;
  g_autoptr (LwChannel) expression = lw_channel_new_slice (curve, self->bake->range);
  g_autoptr (LwChannel) closure = NULL;

  if (self->closure != NULL && parts_lips (curve->unit))
    closure = base != NULL && base->keying == LW_KEYS_LINEAR
                ? lw_stepped_to_pairs (self->closure, self->bake->plan->grid)
                : lw_channel_ref (self->closure);

  if (base != NULL)
    lw_channel_array_replace (channels, index,
                              layer (base->name, base, expression, factor, closure));
  else
    g_ptr_array_add (channels, layer (target, NULL, expression, factor, closure));
}

/* Returns whether the rig has a shape for @curve. */
static gboolean
add_to_rig (const Layering *self, const LwChannel *curve)
{
  const LwRig *rig = self->bake->plan->face_rig;
  gboolean is_linked = FALSE;

  /* A rig of mouths alone says nothing of the rest of the face, which then keeps its names. */
  if (!lw_rig_has_links (rig) || lw_rig_is (rig, "arkit") || lw_rig_is (rig, "readyplayerme"))
    {
      add_to_target (self, curve, curve->name, 1);
      return TRUE;
    }

  for (guint i = 0; i < rig->links->len; i++)
    {
      const LwLink *link = &g_array_index (rig->links, LwLink, i);

      if (link->unit == curve->unit)
        {
          add_to_target (self, curve, link->target, link->weight);
          is_linked = TRUE;
        }
    }

  return is_linked;
}

static void
note_clips_outside (const LwPlan *plan, LwNotes *notes)
{
  const GPtrArray *clips = plan->document->expression_clips;
  guint n_early = 0;
  guint n_late = 0;

  for (guint i = 0; i < clips->len; i++)
    {
      LwRange span = ((const LwExpressionLayer *) clips->pdata[i])->span;

      n_early += plan->map.sound_start > 0 && span.end < plan->map.sound_start + LW_SAME_TIME;
      n_late += span.start > plan->span.end;
    }

  if (n_early > 0)
    lw_notes_add (notes,
                  P_ ("%u expression comes before the sound begins, and is left out",
                      "%u expressions come before the sound begins, and are left out", n_early),
                  n_early);
  if (n_late > 0)
    lw_notes_add (notes,
                  P_ ("%u expression comes after the end, and is left out",
                      "%u expressions come after the end, and are left out", n_late),
                  n_late);
}

void
_lw_bake_expressions (const LwBake *self, GPtrArray *channels, const LwChannel *closure)
{
  const LwPlan *plan = self->plan;
  const Layering layering = { self, channels, closure };
  g_autoptr (GPtrArray) curves =
    lw_expression_curves_make (plan->document, plan->grid.rate, plan->span.end);
  g_auto (LwNameList) lost = { 0 };

  for (guint i = 0; i < curves->len; i++)
    if (!add_to_rig (&layering, curves->pdata[i]))
      lw_name_list_add (&lost, ((const LwChannel *) curves->pdata[i])->name);

  if (lost.count > 0)
    lw_notes_add (self->notes, _ ("the rig has no shapes for these parts of the expressions: %s"),
                  lw_name_list_finish (&lost));
  note_clips_outside (plan, self->notes);
}
