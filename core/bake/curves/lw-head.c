#include "bake/curves/lw-head.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "model/lw-rotation.h"

const char *const lw_pose_part_names[LW_POSE_N_PARTS] = {
  "head.position.x",   "head.position.y",   "head.position.z",   "head.rotation.x",
  "head.rotation.y",   "head.rotation.z",   "head.rotation.w",   "camera.rotation.x",
  "camera.rotation.y", "camera.rotation.z", "camera.rotation.w",
};

/* The face looks down its own -Z, so this is glTF's turn mirrored from front to back. */
void
lw_head_get_quaternion (double yaw, double pitch, double roll, double quaternion[4])
{
  LwRotation q = lw_rotation_from_angles (-yaw, -pitch, roll);

  /* Adding zero turns a negative zero into a plain one. */
  for (int i = 0; i < 4; i++)
    quaternion[i] = q.xyzw[i] + 0.0;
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

static LwRotation
sample_quaternion (const LwChannel *const parts[4], double time)
{
  return (LwRotation){ {
    lw_channel_sample (parts[0], time),
    lw_channel_sample (parts[1], time),
    lw_channel_sample (parts[2], time),
    lw_channel_sample (parts[3], time),
  } };
}

static LwRotation
get_quaternion (const LwChannel *const parts[4], gsize key)
{
  return (LwRotation){ { parts[0]->values[key], parts[1]->values[key], parts[2]->values[key],
                         parts[3]->values[key] } };
}

static LwRotation
see_from (LwRotation view, LwRotation q)
{
  return lw_rotation_multiply (lw_rotation_invert (view), q);
}

/* The reverse of lw_head_get_quaternion(). @axis counts yaw, pitch and roll from 0. */
static double
get_angle (LwRotation q, int axis)
{
  return (axis < 2 ? -1 : 1) * lw_rotation_get_angle (q, axis);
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
      LwRotation view = has_camera ? sample_quaternion (camera, time) : sample_quaternion (head, 0);
      LwRotation q = see_from (view, sample_quaternion (head, time));

      for (int axis = 0; axis < 3; axis++)
        angles[axis][i] = get_angle (q, axis);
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

static gboolean
find_rotations (const GPtrArray *channels, const LwChannel *head[4], const LwChannel *camera[4])
{
  if (!find_quaternion (channels, LW_POSE_HEAD_ROTATION, head)
      || !find_quaternion (channels, LW_POSE_CAMERA_ROTATION, camera))
    return FALSE;

  for (int i = 0; i < 4; i++)
    if (head[i]->keying != LW_KEYS_SAMPLED || head[i]->n_keys != head[0]->n_keys
        || camera[i]->keying != LW_KEYS_SAMPLED || camera[i]->n_keys != head[0]->n_keys)
      return FALSE;

  return TRUE;
}

gboolean
lw_head_has_rotation (const GPtrArray *channels)
{
  const LwChannel *head[4];
  const LwChannel *camera[4];

  return find_rotations (channels, head, camera);
}

LwChannel *
lw_head_dup_angle (const GPtrArray *channels, LwArkit unit)
{
  const LwChannel *head[4];
  const LwChannel *camera[4];
  g_autoptr (GBytes) bytes = NULL;
  float *values;

  if (!find_rotations (channels, head, camera))
    g_return_val_if_reached (NULL);

  values = g_new (float, head[0]->n_keys);
  for (gsize i = 0; i < head[0]->n_keys; i++)
    values[i] = get_angle (see_from (get_quaternion (camera, i), get_quaternion (head, i)),
                           unit - LW_ARKIT_HEAD_YAW);

  bytes = g_bytes_new_take (values, head[0]->n_keys * sizeof (float));
  return lw_channel_new (lw_arkit_get_name (unit), LW_CHANNEL_RADIANS, LW_KEYS_SAMPLED,
                         head[0]->time_bytes, bytes);
}

/* Of the two quaternions for that rotation, returns the one nearer to @head. */
static LwRotation
turn_to (LwRotation view, LwRotation head, int axis, double angle)
{
  LwRotation seen = see_from (view, head);
  double angles[3] = { get_angle (seen, 0), get_angle (seen, 1), get_angle (seen, 2) };
  LwRotation q;

  angles[axis] = angle;
  lw_head_get_quaternion (angles[0], angles[1], angles[2], q.xyzw);
  q = lw_rotation_multiply (view, q);

  return lw_rotation_dot (q, head) < 0
           ? (LwRotation){ { -q.xyzw[0], -q.xyzw[1], -q.xyzw[2], -q.xyzw[3] } }
           : q;
}

void
lw_head_set_angle (GPtrArray *channels, const LwChannel *old, const LwChannel *angle)
{
  const LwChannel *head[4];
  const LwChannel *camera[4];
  float *parts[4];

  if (!find_rotations (channels, head, camera))
    g_return_if_reached ();

  for (int part = 0; part < 4; part++)
    parts[part] = g_memdup2 (head[part]->values, angle->n_keys * sizeof (float));

  for (gsize i = 0; i < angle->n_keys; i++)
    if (angle->values[i] != old->values[i])
      {
        LwRotation q = turn_to (get_quaternion (camera, i), get_quaternion (head, i),
                                angle->unit - LW_ARKIT_HEAD_YAW, angle->values[i]);

        for (int part = 0; part < 4; part++)
          parts[part][i] = q.xyzw[part];
      }

  for (int part = 0; part < 4; part++)
    lw_channel_array_replace (channels, lw_channel_array_find (channels, head[part]->name),
                              lw_channel_new_with_values (head[part], parts[part]));
}
