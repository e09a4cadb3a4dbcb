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

static void
add_to_target (const LwBake *self,
               GPtrArray *channels,
               const LwChannel *curve,
               const char *target,
               double factor)
{
  int index = lw_channel_array_find (channels, target);
  const LwChannel *base = index >= 0 ? channels->pdata[index] : NULL;
  g_autoptr (LwChannel) expression = lw_channel_new_slice (curve, self->range);
  g_autoptr (LwChannel) closure = NULL;

  if (self->closure != NULL && parts_lips (curve->unit))
    closure = base != NULL && base->keying == LW_KEYS_LINEAR
                ? lw_stepped_to_pairs (self->closure, self->rate)
                : lw_channel_ref (self->closure);

  if (base != NULL)
    lw_channel_array_replace (channels, index,
                              layer (base->name, base, expression, factor, closure));
  else
    g_ptr_array_add (channels, layer (target, NULL, expression, factor, closure));
}

/* Returns whether the rig has a shape for @curve. */
static gboolean
add_to_rig (const LwBake *self, LwTrack *track, const LwChannel *curve)
{
  const LwRig *rig = self->face_rig;
  gboolean is_linked = FALSE;

  /* A rig of mouths alone says nothing of the rest of the face, which then keeps its names. */
  if (!lw_rig_has_links (rig) || lw_rig_is (rig, "arkit") || lw_rig_is (rig, "readyplayerme"))
    {
      add_to_target (self, track->channels, curve, curve->name, 1);
      return TRUE;
    }

  for (guint i = 0; i < rig->links->len; i++)
    {
      const LwLink *link = &g_array_index (rig->links, LwLink, i);

      if (link->unit == curve->unit)
        {
          add_to_target (self, track->channels, curve, link->target, link->weight);
          is_linked = TRUE;
        }
    }

  return is_linked;
}

static void
note_late_clips (const LwBake *self)
{
  const GPtrArray *clips = self->document->expression_clips;
  guint count = 0;

  for (guint i = 0; i < clips->len; i++)
    count += ((const LwExpressionLayer *) clips->pdata[i])->span.start > self->duration;

  if (count > 0)
    lw_notes_add (self->notes,
                  P_ ("%u expression comes after the end, and is left out",
                      "%u expressions come after the end, and are left out", count),
                  count);
}

void
_lw_bake_add_expressions (const LwBake *self, LwTrack *track)
{
  g_autoptr (GPtrArray) curves =
    lw_expression_curves_make (self->document, self->rate, self->duration);
  g_auto (LwNameList) lost = { 0 };

  for (guint i = 0; i < curves->len; i++)
    if (!add_to_rig (self, track, curves->pdata[i]))
      lw_name_list_add (&lost, ((const LwChannel *) curves->pdata[i])->name);

  if (lost.count > 0)
    lw_notes_add (self->notes, _ ("the rig has no shapes for these parts of the expressions: %s"),
                  lw_name_list_finish (&lost));
  note_late_clips (self);
}
