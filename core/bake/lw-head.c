#include "bake/lw-head.h"

#include <math.h>

#include "bake/lw-mix.h"

const char *const lw_pose_part_names[LW_POSE_N_PARTS] = {
  "head.position.x",   "head.position.y",   "head.position.z",   "head.rotation.x",
  "head.rotation.y",   "head.rotation.z",   "head.rotation.w",   "camera.rotation.x",
  "camera.rotation.y", "camera.rotation.z", "camera.rotation.w",
};

typedef struct
{
  double x;
  double y;
  double z;
  double w;
} Quaternion;

static Quaternion
multiply (Quaternion a, Quaternion b)
{
  return (Quaternion){
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

/* The face looks down its own -Z, so Unity's yaw and roll count against ours. */
void
lw_head_get_quaternion (double yaw, double pitch, double roll, double quaternion[4])
{
  Quaternion turn = { 0, sin (-yaw / 2), 0, cos (yaw / 2) };
  Quaternion nod = { sin (pitch / 2), 0, 0, cos (pitch / 2) };
  Quaternion tilt = { 0, 0, sin (-roll / 2), cos (roll / 2) };
  Quaternion q = multiply (multiply (turn, nod), tilt);

  /* Adding zero turns a negative zero into a plain one. */
  memcpy (quaternion, (double[]){ q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w }, 4 * sizeof (double));
}

static gboolean
find_quaternion (const GPtrArray *channels, int first_part, const LwChannel *parts[4])
{
  for (int i = 0; i < 4; i++)
    {
      int index = lw_channel_array_find (channels, lw_pose_part_names[first_part + i]);

      if (index < 0)
        return FALSE;
      parts[i] = channels->pdata[index];
    }

  return TRUE;
}

static Quaternion
sample_quaternion (const LwChannel *const parts[4], double time)
{
  return (Quaternion){
    lw_channel_sample (parts[0], time),
    lw_channel_sample (parts[1], time),
    lw_channel_sample (parts[2], time),
    lw_channel_sample (parts[3], time),
  };
}

static void
add_angle (GPtrArray *channels, LwArkit unit, const LwChannel *source)
{
  if (lw_channel_array_find (channels, lw_arkit_get_name (unit)) < 0)
    g_ptr_array_add (channels,
                     lw_channel_new (lw_arkit_get_name (unit), LW_CHANNEL_RADIANS, source->keying,
                                     source->time_bytes, source->value_bytes));
}

/* Poses are in the room's frame, so the head is seen from the camera, or from where it began. */
static void
add_from_quaternions (GPtrArray *channels)
{
  const LwChannel *head[4];
  const LwChannel *camera[4];
  gboolean has_camera = find_quaternion (channels, LW_POSE_CAMERA_ROTATION, camera);
  float *angles[3];

  if (!find_quaternion (channels, LW_POSE_HEAD_ROTATION, head))
    return;

  for (int axis = 0; axis < 3; axis++)
    angles[axis] = g_new (float, head[0]->n_keys);

  for (gsize i = 0; i < head[0]->n_keys; i++)
    {
      double time = head[0]->times[i];
      Quaternion view = has_camera ? sample_quaternion (camera, time) : sample_quaternion (head, 0);
      Quaternion q = multiply ((Quaternion){ -view.x, -view.y, -view.z, view.w },
                               sample_quaternion (head, time));
      double norm = MAX (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-12);
      double sine = 2 * (q.w * q.x - q.y * q.z) / norm;

      angles[0][i] = -atan2 (2 * (q.w * q.y + q.x * q.z), norm - 2 * (q.x * q.x + q.y * q.y));
      angles[1][i] = asin (CLAMP (sine, -1, 1));
      angles[2][i] = -atan2 (2 * (q.w * q.z + q.x * q.y), norm - 2 * (q.x * q.x + q.z * q.z));
    }

  for (int axis = 0; axis < 3; axis++)
    {
      g_autoptr (LwChannel) angle = lw_channel_new_with_values (head[0], angles[axis]);

      add_angle (channels, LW_ARKIT_HEAD_YAW + axis, angle);
    }
}

static void
add_from_degrees (GPtrArray *channels)
{
  static const struct
  {
    const char *name;
    LwArkit unit;
    double sign;
  } angles[] = {
    { "headYaw", LW_ARKIT_HEAD_YAW, 1 },         { "headPitch", LW_ARKIT_HEAD_PITCH, -1 },
    { "headRoll", LW_ARKIT_HEAD_ROLL, 1 },       { "eyeYaw", LW_ARKIT_LEFT_EYE_YAW, -1 },
    { "eyePitch", LW_ARKIT_LEFT_EYE_PITCH, 1 },  { "eyeYaw", LW_ARKIT_RIGHT_EYE_YAW, -1 },
    { "eyePitch", LW_ARKIT_RIGHT_EYE_PITCH, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (angles); i++)
    {
      int index = lw_channel_array_find (channels, angles[i].name);
      const LwChannel *channel = index >= 0 ? channels->pdata[index] : NULL;

      if (channel != NULL && channel->kind == LW_CHANNEL_DEGREES)
        {
          g_autoptr (LwChannel) radians = lw_mix_scale (channel, angles[i].sign * G_PI / 180, 0);

          add_angle (channels, angles[i].unit, radians);
        }
    }
}

void
lw_head_to_angles (GPtrArray *channels)
{
  add_from_quaternions (channels);
  add_from_degrees (channels);

  for (guint i = channels->len; i-- > 0;)
    {
      const LwChannel *channel = channels->pdata[i];

      if (channel->kind == LW_CHANNEL_DEGREES || channel->kind == LW_CHANNEL_POSE)
        g_ptr_array_remove_index (channels, i);
    }
}
