#include "formats/animation/lw-bone-keys.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-bones.h"

/* Straight lines between angles stray from an arc unless the keys are close. */
#define MAX_RADIANS_PER_KEY 0.1
#define MAX_KEYS_PER_SECOND 120

/* What rounding leaves of a joint at rest. */
#define LEAST_TURN 1e-4

LwBoneKeys *
lw_bone_keys_new (void)
{
  LwBoneKeys *self = g_new (LwBoneKeys, 1);

  self->times = g_array_new (FALSE, FALSE, sizeof (double));
  self->rotations = g_array_new (FALSE, FALSE, sizeof (LwRotation));

  return self;
}

void
lw_bone_keys_free (LwBoneKeys *self)
{
  g_array_unref (self->times);
  g_array_unref (self->rotations);
  g_free (self);
}

static void
append (LwBoneKeys *self, double time, LwRotation rotation)
{
  g_array_append_val (self->times, time);
  g_array_append_val (self->rotations, rotation);
}

static void
append_arc (LwBoneKeys *self, double end, LwRotation to)
{
  double start = g_array_index (self->times, double, self->times->len - 1);
  LwRotation from = g_array_index (self->rotations, LwRotation, self->times->len - 1);
  double radians = 2 * acos (fmin (fabs (lw_rotation_dot (from, to)), 1));
  int n_parts = fmin (ceil (radians / MAX_RADIANS_PER_KEY), (end - start) * MAX_KEYS_PER_SECOND);

  for (int i = 1; i < n_parts; i++)
    append (self, start + (end - start) * i / n_parts,
            lw_rotation_slerp (from, to, (double) i / n_parts));
}

void
lw_bone_keys_add (LwBoneKeys *self, double time, LwRotation rotation)
{
  if (self->times->len > 0)
    append_arc (self, time, rotation);
  append (self, time, rotation);
}

static LwRotation
sample (const LwBoneKeys *self, double time)
{
  const double *times = &g_array_index (self->times, double, 0);
  gsize key = lw_times_search (times, self->times->len, time);
  const LwRotation *from = &g_array_index (self->rotations, LwRotation, key);

  if (time <= times[key] || key + 1 == self->times->len)
    return *from;

  return lw_rotation_slerp (from[0], from[1], (time - times[key]) / (times[key + 1] - times[key]));
}

/* Returns %NULL if there is no joint. */
static GBytes *
merge_times (LwBoneKeys *const *joints, guint n_joints)
{
  GBytes *all = NULL;

  for (guint i = 0; i < n_joints; i++)
    if (joints[i] != NULL)
      {
        g_autoptr (GBytes) earlier = all;
        g_autoptr (GBytes) own =
          g_bytes_new (joints[i]->times->data, joints[i]->times->len * sizeof (double));

        all = earlier != NULL ? lw_mix_merge_times (earlier, own) : g_bytes_ref (own);
      }

  return all;
}

/* An eye follows the eyeLook weights too, but its angles say it all. */
static gboolean
is_read_from (LwBone bone, LwArkit unit)
{
  return lw_bone_follows (bone, unit) && (bone == LW_BONE_JAW || unit >= LW_ARKIT_N_WEIGHTS);
}

void
lw_animation_add_bone (LwAnimation *self,
                       const LwCharacter *character,
                       LwBone bone,
                       LwBoneKeys *const *joints,
                       guint n_joints)
{
  g_autoptr (GBytes) time_bytes = merge_times (joints, n_joints);
  float *values[LW_ARKIT_N] = { 0 };
  const double *times;
  gsize n_keys;

  if (time_bytes == NULL)
    return;

  times = g_bytes_get_data (time_bytes, NULL);
  n_keys = g_bytes_get_size (time_bytes) / sizeof *times;
  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    if (is_read_from (bone, unit) && lw_animation_find_active (self, unit) == NULL)
      values[unit] = g_new (float, n_keys);

  for (gsize key = 0; key < n_keys; key++)
    {
      LwRotation turn = LW_NO_ROTATION;
      LwPose pose;

      for (guint i = 0; i < n_joints; i++)
        if (joints[i] != NULL)
          turn = lw_rotation_multiply (turn, sample (joints[i], times[key]));

      pose = lw_bone_get_pose (bone, character, turn);
      for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
        if (values[unit] != NULL)
          values[unit][key] = fabsf (pose.values[unit]) < LEAST_TURN ? 0 : pose.values[unit];
    }

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    if (values[unit] != NULL)
      {
        g_autoptr (GBytes) bytes = g_bytes_new_take (values[unit], n_keys * sizeof (float));
        g_autoptr (LwChannel) curve =
          lw_channel_new (lw_arkit_get_name (unit),
                          unit < LW_ARKIT_N_WEIGHTS ? LW_CHANNEL_WEIGHT : LW_CHANNEL_RADIANS,
                          LW_KEYS_LINEAR, time_bytes, bytes);

        if (bone != LW_BONE_JAW || !lw_channel_is_idle (curve))
          lw_animation_add (self, "bone", curve);
      }
}
