#pragma once

#include "model/lw-arkit.h"
#include "model/lw-time.h"

/* A facial expression: how far each of ARKit's units is moved. */
typedef struct
{
  double of[LW_ARKIT_N_WEIGHTS];
} LwUnitWeights;

gboolean lw_unit_weights_are_zero (const LwUnitWeights *self);
gboolean lw_unit_weights_equal (const LwUnitWeights *self, const LwUnitWeights *other);

/* The weights of @pose, kept within 0 to 1 and rounded as a file rounds them. */
LwUnitWeights lw_unit_weights_from_pose (const LwPose *pose);

/* An expression in a document: a row of the stack, which lasts throughout, or a clip. It has its
 * own copy of the weights, so that a project needs no library. Read-only once shared. */
typedef struct
{
  char *asset; /* its path within the library; "" if it was composed here */
  char *label;
  LwUnitWeights units;
  double weight;

  /* Of a clip. The fades lie within its span. */
  LwRange span;
  double fade_in;
  double fade_out;
} LwExpressionLayer;

LwExpressionLayer *lw_expression_layer_new (const char *asset,
                                            const char *label,
                                            const LwUnitWeights *units,
                                            double weight);
LwExpressionLayer *lw_expression_layer_copy (const LwExpressionLayer *self);
LwExpressionLayer *lw_expression_layer_ref (const LwExpressionLayer *self);
void lw_expression_layer_unref (LwExpressionLayer *self);

/* How strongly a clip shows at @time: its weight, eased in and out, and 0 outside its span. */
double lw_expression_clip_get_strength (const LwExpressionLayer *self, double time);

/* An empty array that owns the layers put in it. */
GPtrArray *lw_expression_layer_array_new (void);

/* Puts clips in order of their starts. Those that start together keep their order. */
void lw_expression_clips_sort (GPtrArray *clips);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwExpressionLayer, lw_expression_layer_unref)
