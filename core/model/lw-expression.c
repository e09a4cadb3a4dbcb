#include "model/lw-expression.h"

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
