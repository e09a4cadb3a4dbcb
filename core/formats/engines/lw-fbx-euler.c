#include "formats/engines/lw-fbx-euler.h"

#include <math.h>

#include "formats/engines/lw-turn.h"

#define RADIANS_PER_DEGREE (G_PI / 180)

/* Straight lines between angles stray from the arc between their rotations, most of all near gimbal
 * lock, so a segment is halved until they are this close. */
#define MAX_STRAY_DEGREES 0.05
#define MAX_HALVINGS 8

/* Nearer to gimbal lock than this, the first angle is only rounding noise. */
#define LOCKED_RADIANS 1e-5

typedef struct
{
  double time;
  LwRotation rotation;
  double degrees[3];
} Key;

typedef struct
{
  int order;
  Key last;
  LwKeyBuffer angles[3];
} Follower;

/* The axes, from the first that is applied. */
static const int *
get_axes (int order)
{
  static const int axes[][3] = { { 0, 1, 2 }, { 0, 2, 1 }, { 1, 2, 0 },
                                 { 1, 0, 2 }, { 2, 0, 1 }, { 2, 1, 0 } };

  return axes[order >= 0 && order < (int) G_N_ELEMENTS (axes) ? order : LW_FBX_ORDER_XYZ];
}

static LwRotation
turn_about (int axis, double radians)
{
  LwRotation rotation = { { 0, 0, 0, cos (radians / 2) } };

  rotation.xyzw[axis] = sin (radians / 2);
  return rotation;
}

LwRotation
lw_fbx_euler_to_rotation (const double *degrees, int order)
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
lw_fbx_euler_from_rotation (LwRotation rotation, int order, double *degrees)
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

static gboolean
strays (const Key *from, const Key *to, int order)
{
  double least_dot = cos (MAX_STRAY_DEGREES * RADIANS_PER_DEGREE / 2);

  /* The path may wind like an S, and so be right in the middle alone. */
  for (int third = 1; third < 3; third++)
    {
      double degrees[3];

      for (int i = 0; i < 3; i++)
        degrees[i] = from->degrees[i] + (to->degrees[i] - from->degrees[i]) * third / 3;
      if (fabs (lw_rotation_dot (lw_fbx_euler_to_rotation (degrees, order),
                                 lw_rotation_slerp (from->rotation, to->rotation, third / 3.0)))
          < least_dot)
        return TRUE;
    }

  return FALSE;
}

static void
go_to (Follower *self, double time, LwRotation rotation, int n_halvings)
{
  Key key = { time, rotation };

  memcpy (key.degrees, self->last.degrees, sizeof key.degrees);
  lw_fbx_euler_from_rotation (rotation, self->order, key.degrees);

  if (n_halvings > 0 && strays (&self->last, &key, self->order))
    {
      go_to (self, (self->last.time + time) / 2,
             lw_rotation_slerp (self->last.rotation, rotation, 0.5), n_halvings - 1);
      go_to (self, time, rotation, n_halvings - 1);
      return;
    }

  self->last = key;
  for (int i = 0; i < 3; i++)
    lw_key_buffer_add (&self->angles[i], time, key.degrees[i]);
}

GPtrArray *
lw_fbx_euler_follow (const GPtrArray *turn, const LwFbxEulerFrame *frame)
{
  static const char *const names[3] = { "X", "Y", "Z" };
  const LwChannel *first = turn->pdata[0];
  GPtrArray *angles = lw_channel_array_new ();
  Follower self = { frame->order };

  memcpy (self.last.degrees, frame->rest, sizeof frame->rest);
  for (gsize key = 0; key < first->n_keys; key++)
    {
      LwRotation own = lw_rotation_multiply (
        lw_rotation_multiply (lw_rotation_invert (frame->before), lw_turn_get_key (turn, key)),
        lw_rotation_invert (frame->after));

      go_to (&self, first->times[key], lw_rotation_normalize (own.xyzw),
             key > 0 ? MAX_HALVINGS : 0);
    }

  for (int i = 0; i < 3; i++)
    g_ptr_array_add (
      angles, lw_key_buffer_finish (&self.angles[i], names[i], LW_CHANNEL_DEGREES, LW_KEYS_LINEAR));

  return angles;
}
