#include "model/lw-expression.h"

#include <math.h>

#include "model/lw-ease.h"

gboolean
lw_unit_weights_are_zero (const LwUnitWeights *self)
{
  return lw_unit_weights_equal (self, &(LwUnitWeights){ 0 });
}

gboolean
lw_unit_weights_equal (const LwUnitWeights *self, const LwUnitWeights *other)
{
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (self->of[unit] != other->of[unit])
      return FALSE;

  return TRUE;
}

LwUnitWeights
lw_unit_weights_from_pose (const LwPose *pose)
{
  LwUnitWeights weights;

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    weights.of[unit] = round (1e4 * CLAMP (pose->values[unit], 0, 1)) / 1e4;

  return weights;
}

LwExpressionLayer *
lw_expression_layer_new (const char *asset,
                         const char *label,
                         const LwUnitWeights *units,
                         double weight)
{
  return lw_expression_layer_copy (
    &(LwExpressionLayer){ (char *) asset, (char *) label, *units, weight });
}

LwExpressionLayer *
lw_expression_layer_copy (const LwExpressionLayer *self)
{
  LwExpressionLayer *copy = g_atomic_rc_box_dup (sizeof *self, (LwExpressionLayer *) self);

  copy->asset = g_strdup (self->asset);
  copy->label = g_strdup (self->label);

  return copy;
}

LwExpressionLayer *
lw_expression_layer_ref (const LwExpressionLayer *self)
{
  return g_atomic_rc_box_acquire ((LwExpressionLayer *) self);
}

static void
clear_layer (gpointer data)
{
  LwExpressionLayer *self = data;

  g_free (self->asset);
  g_free (self->label);
}

void
lw_expression_layer_unref (LwExpressionLayer *self)
{
  g_atomic_rc_box_release_full (self, clear_layer);
}

GPtrArray *
lw_expression_layer_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_expression_layer_unref);
}

static double
ease (double elapsed, double fade)
{
  return elapsed < fade ? lw_ease (elapsed / fade) : 1;
}

double
lw_expression_clip_get_strength (const LwExpressionLayer *self, double time)
{
  if (time < self->span.start || time > self->span.end)
    return 0;

  return self->weight * ease (time - self->span.start, self->fade_in)
         * ease (self->span.end - time, self->fade_out);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return lw_compare_doubles (&(*(const LwExpressionLayer *const *) a)->span.start,
                             &(*(const LwExpressionLayer *const *) b)->span.start);
}

void
lw_expression_clips_sort (GPtrArray *clips)
{
  g_ptr_array_sort (clips, compare_starts);
}
