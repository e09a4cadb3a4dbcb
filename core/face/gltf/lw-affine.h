#pragma once

#include <glib.h>

/* A transform in space, by columns: where the three axes go, and then the origin. */
typedef struct
{
  double columns[4][3];
} LwAffine;

#define LW_AFFINE_IDENTITY ((LwAffine){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } })

/* From 16 numbers, column by column. */
LwAffine lw_affine_from_matrix (const double *matrix);

/* Scales, then turns by the quaternion (x, y, z, w), then moves. */
LwAffine
lw_affine_from_parts (const double *translation, const double *rotation, const double *scale);

/* @inner, and then @outer. */
LwAffine lw_affine_multiply (const LwAffine *outer, const LwAffine *inner);
void lw_affine_add_scaled (LwAffine *self, const LwAffine *other, double factor);
gboolean lw_affine_is_mirror (const LwAffine *self);

/* Each changes x, y and z in place. These two fail if the result is past LW_MAX_MODEL_METRES. */
gboolean lw_affine_move_point (const LwAffine *self, float *point);
gboolean lw_affine_move_offset (const LwAffine *self, float *offset);

/* The result has length 1, or 0 if the surface is squashed to nothing. */
void lw_affine_move_normal (const LwAffine *self, float *normal);
