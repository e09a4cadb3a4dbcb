#include "model/lw-rotation.h"

#include <math.h>

LwRotation
lw_rotation_normalize (const double *numbers)
{
  const double *q = numbers;
  double length = hypot (hypot (q[0], q[1]), hypot (q[2], q[3]));

  return isnormal (length)
           ? (LwRotation){ { q[0] / length, q[1] / length, q[2] / length, q[3] / length } }
           : LW_NO_ROTATION;
}

LwRotation
lw_rotation_from_angles (double yaw, double pitch, double roll)
{
  LwRotation turn = { { 0, sin (yaw / 2), 0, cos (yaw / 2) } };
  LwRotation nod = { { sin (-pitch / 2), 0, 0, cos (pitch / 2) } };
  LwRotation tilt = { { 0, 0, sin (-roll / 2), cos (roll / 2) } };

  return lw_rotation_multiply (lw_rotation_multiply (turn, nod), tilt);
}

double
lw_rotation_get_angle (LwRotation self, int axis)
{
  double x = self.xyzw[0], y = self.xyzw[1], z = self.xyzw[2], w = self.xyzw[3];
  double norm = MAX (lw_rotation_dot (self, self), 1e-12);
  double sine = 2 * (w * x - y * z) / norm;

  if (axis == 0)
    return atan2 (2 * (w * y + x * z), norm - 2 * (x * x + y * y));
  if (axis == 1)
    return -asin (CLAMP (sine, -1, 1));

  return -atan2 (2 * (w * z + x * y), norm - 2 * (x * x + z * z));
}

LwRotation
lw_rotation_multiply (LwRotation first, LwRotation second)
{
  const double *a = first.xyzw;
  const double *b = second.xyzw;

  return (LwRotation){ { a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
                         a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
                         a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
                         a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2] } };
}

LwRotation
lw_rotation_invert (LwRotation self)
{
  return (LwRotation){ { -self.xyzw[0], -self.xyzw[1], -self.xyzw[2], self.xyzw[3] } };
}

LwRotation
lw_rotation_scale (LwRotation self, double share)
{
  const double *q = self.xyzw;
  double sine = hypot (hypot (q[0], q[1]), q[2]);
  double half = share * atan2 (sine, q[3]);
  double factor = sine > 0 ? sin (half) / sine : 0;

  return (LwRotation){ { factor * q[0], factor * q[1], factor * q[2], cos (half) } };
}

LwRotation
lw_rotation_slerp (LwRotation from, LwRotation to, double share)
{
  LwRotation arc = lw_rotation_multiply (lw_rotation_invert (from), to);
  double sign = arc.xyzw[3] < 0 ? -1 : 1;

  for (int i = 0; i < 4; i++)
    arc.xyzw[i] *= sign;

  return lw_rotation_multiply (from, lw_rotation_scale (arc, share));
}

double
lw_rotation_dot (LwRotation first, LwRotation second)
{
  double sum = 0;

  for (int i = 0; i < 4; i++)
    sum += first.xyzw[i] * second.xyzw[i];

  return sum;
}
