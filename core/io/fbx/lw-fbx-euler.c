#include "io/fbx/lw-fbx-euler.h"

#include <math.h>

#define RADIANS_PER_DEGREE (G_PI / 180)

/* Nearer to gimbal lock than this, the first angle is only rounding noise. */
#define LOCKED_RADIANS 1e-5

/* The axes, from the first that is applied. */
static const int *
get_axes (guint order)
{
  static const int axes[LW_FBX_N_ORDERS][3] = { { 0, 1, 2 }, { 0, 2, 1 }, { 1, 2, 0 },
                                                { 1, 0, 2 }, { 2, 0, 1 }, { 2, 1, 0 } };

  return axes[order];
}

static LwRotation
turn_about (int axis, double radians)
{
  LwRotation rotation = { { 0, 0, 0, cos (radians / 2) } };

  rotation.xyzw[axis] = sin (radians / 2);
  return rotation;
}

LwRotation
lw_fbx_euler_to_rotation (const double *degrees, guint order)
{
  const int *axes = get_axes (order);
  LwRotation rotation = LW_NO_ROTATION;

  for (int i = 0; i < 3; i++)
    rotation =
      lw_rotation_multiply (turn_about (axes[i], degrees[axes[i]] * RADIANS_PER_DEGREE), rotation);

  return rotation;
}

/* Brings each of @radians within half a circle of its fellow in @near, and sums the distances. */
static double
unwrap (double *radians, const double *near)
{
  double distance = 0;

  for (int i = 0; i < 3; i++)
    {
      radians[i] -= 2 * G_PI * round ((radians[i] - near[i]) / (2 * G_PI));
      distance += fabs (radians[i] - near[i]);
    }

  return distance;
}

/* The first two angles come from the last axis's row of the rotation matrix. The third is whatever
 * they leave, which is exact even at gimbal lock. */
static void
find_angles (LwRotation rotation, const int *axes, double locked_angle, double *radians)
{
  double sign = axes[1] == (axes[0] + 1) % 3 ? 1 : -1;
  double i = rotation.xyzw[axes[0]], j = rotation.xyzw[axes[1]], k = rotation.xyzw[axes[2]];
  double w = rotation.xyzw[3];
  double first_sine = 2 * (w * i + sign * j * k), first_cosine = w * w + k * k - i * i - j * j;
  double second_cosine = hypot (first_sine, first_cosine);
  LwRotation left;

  radians[0] = second_cosine > LOCKED_RADIANS ? atan2 (first_sine, first_cosine) : locked_angle;
  radians[1] = atan2 (2 * (w * j - sign * i * k), second_cosine);

  left = lw_rotation_multiply (rotation, lw_rotation_multiply (turn_about (axes[0], -radians[0]),
                                                               turn_about (axes[1], -radians[1])));
  radians[2] = 2 * atan2 (left.xyzw[axes[2]], left.xyzw[3]);
}

void
lw_fbx_euler_from_rotation (LwRotation rotation, guint order, double *degrees)
{
  const int *axes = get_axes (order);
  double near[3], found[3], flipped[3];
  const double *best;

  for (int i = 0; i < 3; i++)
    near[i] = degrees[axes[i]] * RADIANS_PER_DEGREE;

  find_angles (rotation, axes, near[0], found);
  for (int i = 0; i < 3; i++)
    flipped[i] = i == 1 ? G_PI - found[i] : found[i] + G_PI;

  best = unwrap (found, near) <= unwrap (flipped, near) ? found : flipped;
  for (int i = 0; i < 3; i++)
    degrees[axes[i]] = best[i] / RADIANS_PER_DEGREE + 0.0;
}
