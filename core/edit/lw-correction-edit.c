#include "edit/lw-correction-edit.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "edit/lw-baked-curves.h"

/* A sealed jaw is nearly shut, so that a character needs no mouthClose. */
#define SEALED_JAW 0.03

/* A shape that is this near to where sealing would put it is left alone. */
#define NEAR_ENOUGH 0.005

static gboolean
is_same (const LwChannel *a, const LwChannel *b)
{
  return a == NULL || b == NULL ? a == b
                                : g_bytes_equal (a->time_bytes, b->time_bytes)
                                    && g_bytes_equal (a->value_bytes, b->value_bytes);
}

/* @keys is nullable. Returns whether the shape changed. */
static gboolean
put (LwDocument *document, const char *name, const LwChannel *keys)
{
  double limit = lw_channel_kind_from_name (name) == LW_CHANNEL_WEIGHT ? 1 : G_MAXFLOAT;
  g_autoptr (LwChannel) limited = NULL;
  g_auto (LwKeyBuffer) buffer = { 0 };

  for (gsize i = 0; keys != NULL && i < keys->n_keys; i++)
    lw_key_buffer_add (&buffer, keys->times[i], CLAMP (keys->values[i], -limit, limit));
  if (keys != NULL)
    limited = lw_correction_new (&buffer, name);

  if (!lw_correction_suits (name)
      || is_same (limited, lw_document_find_correction (document, name)))
    return FALSE;

  lw_document_put_correction (document, name, limited);
  return TRUE;
}

static void
unmute (LwDocument *document)
{
  lw_settings_set (document->recipe, "corrections", NULL, NULL);
}

static LwChannel *
make_zero (const char *name, double time)
{
  g_auto (LwKeyBuffer) keys = { 0 };

  lw_key_buffer_add (&keys, time, 0);
  return lw_correction_new (&keys, name);
}

static gboolean
add_bump (LwDocument *document, const char *name, LwRange range, double amount, double falloff)
{
  const LwChannel *old = lw_document_find_correction (document, name);
  double reach = MAX (falloff, lw_rate_get_time (document->rate, 1));
  double corners[] = { range.start - reach, range.start, range.end, range.end + reach };
  g_autoptr (GBytes) corner_bytes = g_bytes_new (corners, sizeof corners);
  g_autoptr (GBytes) merged =
    lw_mix_merge_times (corner_bytes, old != NULL ? old->time_bytes : corner_bytes);
  const double *times = g_bytes_get_data (merged, NULL);
  g_autoptr (LwChannel) zero = make_zero (name, 0);
  g_autoptr (LwChannel) bumped = NULL;
  g_auto (LwKeyBuffer) keys = { 0 };

  if (amount == 0 || !isfinite (amount))
    return FALSE;

  for (gsize i = 0; i < g_bytes_get_size (merged) / sizeof (double); i++)
    {
      gboolean is_in_bump = times[i] >= corners[0] && times[i] <= corners[3];
      double time = is_in_bump ? CLAMP (times[i], 0, document->duration) : times[i];
      double distance = MAX (MAX (range.start - time, time - range.end), 0);
      double u = distance < reach - LW_SAME_TIME ? 1 - distance / reach : 0;

      if (keys.n_keys == 0 || time > keys.times[keys.n_keys - 1] + LW_SAME_TIME)
        lw_key_buffer_add (&keys, time,
                           lw_correction_sample (old, time)
                             + amount * lw_channel_get_edit_unit (zero) * u * u * (3 - 2 * u));
    }

  bumped = lw_correction_new (&keys, name);
  unmute (document);
  return put (document, name, bumped);
}

LwDocument *
lw_document_correct (const LwDocument *document,
                     const char *const *names,
                     LwRange range,
                     double amount,
                     double falloff)
{
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  gboolean is_changed = FALSE;

  range.start = CLAMP (range.start, 0, document->duration);
  range.end = CLAMP (range.end, range.start, document->duration);
  for (; *names != NULL; names++)
    is_changed |= add_bump (copy, *names, range, amount, falloff);

  return is_changed ? g_steal_pointer (&copy) : NULL;
}

static gboolean
edit_keys (LwDocument *document, const char *name, LwCurveEdit edit)
{
  const LwChannel *old = lw_document_find_correction (document, name);
  double time = CLAMP (edit.range.start + edit.shift, 0, document->duration);
  LwKeySpan span = old != NULL ? lw_channel_find_keys (old, edit.range) : (LwKeySpan){ 0 };
  g_autoptr (LwChannel) zero = NULL;
  g_autoptr (LwChannel) edited = NULL;

  /* A key outside the others needs feet, or the layer would jump to it. */
  if (edit.op == LW_CURVE_ADD && (old == NULL || span.end == 0 || span.first == old->n_keys))
    return add_bump (document, name, (LwRange){ time, time }, edit.amount, LW_CORRECTION_FALLOFF);

  if (edit.op == LW_CURVE_ADD && isnan (edit.amount))
    edit.amount = lw_correction_sample (old, time) / lw_channel_get_edit_unit (old);
  if (edit.op == LW_CURVE_PASTE && old == NULL)
    {
      zero = make_zero (name, time);
      old = zero;
    }
  if (old == NULL)
    return FALSE;

  if (edit.op == LW_CURVE_DELETE && span.end - span.first == old->n_keys)
    return put (document, name, NULL);
  if (edit.op == LW_CURVE_ADD || edit.op == LW_CURVE_PASTE)
    unmute (document);

  edited = lw_channel_edit (old, &edit, document->rate, document->duration);
  return edited != NULL && put (document, name, edited);
}

LwDocument *
lw_document_edit_corrections (const LwDocument *document,
                              const char *const *names,
                              const LwCurveEdit *edit)
{
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  gboolean is_changed = FALSE;

  for (; *names != NULL; names++)
    is_changed |= edit_keys (copy, *names, *edit);

  return is_changed ? g_steal_pointer (&copy) : NULL;
}

/* Drops the zeros that are no bump's foot. Returns %NULL if no key is left. */
static LwChannel *
tidy (const LwKeyBuffer *keys, const char *name)
{
  g_auto (LwKeyBuffer) kept = { 0 };

  for (gsize i = 0; i < keys->n_keys; i++)
    if (keys->values[i] != 0 || (i > 0 && keys->values[i - 1] != 0)
        || (i + 1 < keys->n_keys && keys->values[i + 1] != 0))
      lw_key_buffer_add (&kept, keys->times[i], keys->values[i]);

  return kept.n_keys > 0 ? lw_correction_new (&kept, name) : NULL;
}

static gboolean
clear (LwDocument *document, const char *name, const LwRange *range)
{
  const LwChannel *old = lw_document_find_correction (document, name);
  g_autoptr (LwChannel) cleared = NULL;
  g_auto (LwKeyBuffer) keys = { 0 };
  LwKeySpan span;

  if (old == NULL || range == NULL)
    return put (document, name, NULL);

  span = lw_channel_find_keys (old, *range);
  lw_key_buffer_add_span (&keys, old, (LwKeySpan){ 0, span.first }, 0);
  if (span.first > 0 && span.first < old->n_keys)
    lw_key_buffer_add (&keys, range->start, 0);
  if (span.end > 0 && span.end < old->n_keys)
    lw_key_buffer_add (&keys, range->end, 0);
  lw_key_buffer_add_span (&keys, old, (LwKeySpan){ span.end, old->n_keys }, 0);

  cleared = tidy (&keys, name);
  return put (document, name, cleared);
}

LwDocument *
lw_document_clear_corrections (const LwDocument *document,
                               const char *const *names,
                               const LwRange *range)
{
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  g_autoptr (GPtrArray) all = lw_document_list_corrections (document);
  gboolean is_changed = FALSE;

  for (guint i = 0; names == NULL && i < all->len; i++)
    is_changed |= clear (copy, ((const LwChannel *) all->pdata[i])->name, range);
  for (; names != NULL && *names != NULL; names++)
    is_changed |= clear (copy, *names, range);

  return is_changed ? g_steal_pointer (&copy) : NULL;
}

static gboolean
move_to (LwDocument *document, const LwTrack *track, const char *name, double time, double aim)
{
  int index = lw_channel_array_find (track->channels, name);
  double value = index >= 0 ? lw_channel_sample (track->channels->pdata[index], time) : 0;
  double amount =
    aim - value - lw_correction_sample (lw_document_find_correction (document, name), time);

  return fabs (amount) > NEAR_ENOUGH
         && add_bump (document, name, (LwRange){ time, time }, amount, LW_CORRECTION_FALLOFF);
}

static gboolean
seal (LwDocument *document, const LwTrack *track, double time)
{
  static const LwArkit parting[] = {
    LW_ARKIT_MOUTH_FUNNEL,        LW_ARKIT_MOUTH_LOWER_DOWN_LEFT, LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT,
    LW_ARKIT_MOUTH_UPPER_UP_LEFT, LW_ARKIT_MOUTH_UPPER_UP_RIGHT,  LW_ARKIT_TONGUE_OUT,
  };
  int index = lw_channel_array_find (track->channels, "jawOpen");
  double jaw = index >= 0 ? lw_channel_sample (track->channels->pdata[index], time) : 0;
  gboolean is_changed = FALSE;

  is_changed |= move_to (document, track, "jawOpen", time, MIN (jaw, SEALED_JAW));
  is_changed |= move_to (document, track, "mouthClose", time, MIN (jaw, SEALED_JAW));
  for (gsize i = 0; i < G_N_ELEMENTS (parting); i++)
    is_changed |= move_to (document, track, lw_arkit_get_name (parting[i]), time, 0);

  return is_changed;
}

/* A capture keeps its own clock, which drifts off the grid of frames. */
static double
find_nearest_frame (const LwTrack *track, LwGrid grid, double time)
{
  int index = lw_channel_array_find (track->channels, "jawOpen");
  const LwChannel *jaw = index >= 0 ? track->channels->pdata[index] : NULL;
  double half = lw_rate_get_time (grid.rate, 1) / 2;

  if (jaw != NULL && jaw->keying == LW_KEYS_SAMPLED)
    {
      LwKeySpan near = lw_channel_find_keys (jaw, (LwRange){ time - half, time + half });

      if (near.first < near.end)
        return jaw->times[near.first];
    }

  return lw_grid_round (grid, time, LW_ROUND_NEAREST);
}

LwDocument *
lw_document_seal_lips (const LwDocument *document,
                       const LwPlanAssets *assets,
                       double time,
                       GError **error)
{
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  g_autoptr (LwPlan) plan = NULL;
  g_autoptr (LwTrack) track = NULL;
  LwWriterNeeds needs = lw_lane_needs;

  /* The keys are in ARKit's shapes, which reach every rig, and come before its gains. */
  needs.only_rig = "arkit";
  needs.skips |= LW_STAGE_CORRECT | LW_STAGE_GESTURES | LW_STAGE_BEATS | LW_STAGE_TRIM;
  plan = lw_plan_new (document, &needs, assets, NULL, NULL, error);
  if (plan == NULL)
    return NULL;

  time = CLAMP (time, 0, document->duration);
  track = lw_bake (plan, &(LwRange){ time, time }, NULL, NULL, error);

  if (track == NULL)
    return NULL;

  time = CLAMP (find_nearest_frame (track, plan->grid, time), 0, document->duration);

  /* The keys may be there already, but muted. */
  if (lw_document_has_corrections (document))
    unmute (copy);

  return seal (copy, track, time) || !lw_settings_equal (copy->recipe, document->recipe)
           ? g_steal_pointer (&copy)
           : NULL;
}
