#include "face/gltf/lw-affine.h"

#include <math.h>

#include "model/lw-limits.h"

static double
dot (const double *a, const double *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void
cross (const double *a, const double *b, double *out)
{
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

/* @w is 1 for a point and 0 for a direction. */
static void
apply (const LwAffine *self, const double *vector, double w, double *out)
{
  for (int i = 0; i < 3; i++)
    out[i] = self->columns[0][i] * vector[0] + self->columns[1][i] * vector[1]
             + self->columns[2][i] * vector[2] + self->columns[3][i] * w;
}

LwAffine
lw_affine_from_matrix (const double *matrix)
{
  LwAffine self;

  for (int column = 0; column < 4; column++)
    for (int i = 0; i < 3; i++)
      self.columns[column][i] = matrix[column * 4 + i];

  return self;
}

LwAffine
lw_affine_from_parts (const double *translation, const double *rotation, const double *scale)
{
  double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  double norm = x * x + y * y + z * z + w * w;
  double s = norm > 0 ? 2 / norm : 0;
  LwAffine self = { {
    { 1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w) },
    { s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w) },
    { s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y) },
    { translation[0], translation[1], translation[2] },
  } };

  for (int column = 0; column < 3; column++)
    for (int i = 0; i < 3; i++)
      self.columns[column][i] *= scale[column];

  return self;
}

LwAffine
lw_affine_multiply (const LwAffine *outer, const LwAffine *inner)
{
  LwAffine product;

  for (int column = 0; column < 4; column++)
    apply (outer, inner->columns[column], column == 3, product.columns[column]);

  return product;
}

void
lw_affine_add_scaled (LwAffine *self, const LwAffine *other, double factor)
{
  for (int column = 0; column < 4; column++)
    for (int i = 0; i < 3; i++)
      self->columns[column][i] += other->columns[column][i] * factor;
}

gboolean
lw_affine_is_mirror (const LwAffine *self)
{
  double facing[3];

  cross (self->columns[0], self->columns[1], facing);
  return dot (facing, self->columns[2]) < 0;
}

static gboolean
move (const LwAffine *self, float *vector, double w)
{
  double moved[3];

  apply (self, (double[]){ vector[0], vector[1], vector[2] }, w, moved);
  for (int i = 0; i < 3; i++)
    {
      if (isnan (moved[i]) || fabs (moved[i]) > LW_MAX_MODEL_METRES)
        return FALSE;
      vector[i] = (float) moved[i];
    }

  return TRUE;
}

gboolean
lw_affine_move_point (const LwAffine *self, float *point)
{
  return move (self, point, 1);
}

gboolean
lw_affine_move_offset (const LwAffine *self, float *offset)
{
  return move (self, offset, 0);
}

/* The cofactors are the inverse transpose but for a factor, and exist when that does not. */
void
lw_affine_move_normal (const LwAffine *self, float *normal)
{
  LwAffine cofactors = { 0 };
  double moved[3];
  double length;

  for (int column = 0; column < 3; column++)
    cross (self->columns[(column + 1) % 3], self->columns[(column + 2) % 3],
           cofactors.columns[column]);

  apply (&cofactors, (double[]){ normal[0], normal[1], normal[2] }, 0, moved);
  length = sqrt (dot (moved, moved)) * (lw_affine_is_mirror (self) ? -1 : 1);
  for (int i = 0; i < 3; i++)
    normal[i] = isnormal (length) ? (float) (moved[i] / length) : 0;
}
