#include "formats/engines/unity/lw-unity-muscles.h"

#include <math.h>

#define FIRST_ATTRIBUTE 51

/* In the order of their attributes. The degrees are those of the angle at which a muscle is 1 and
 * at which it is -1. */
static const struct
{
  const char *name;
  LwBone bone;
  LwEngineClipAngle angle;
  double at_most;
  double at_least;
} muscles[] = {
  { "Neck Nod Down-Up", LW_BONE_NECK, LW_ENGINE_CLIP_PITCH, 40, -40 },
  { "Neck Tilt Left-Right", LW_BONE_NECK, LW_ENGINE_CLIP_ROLL, -40, 40 },
  { "Neck Turn Left-Right", LW_BONE_NECK, LW_ENGINE_CLIP_YAW, -40, 40 },
  { "Head Nod Down-Up", LW_BONE_HEAD, LW_ENGINE_CLIP_PITCH, 40, -40 },
  { "Head Tilt Left-Right", LW_BONE_HEAD, LW_ENGINE_CLIP_ROLL, -40, 40 },
  { "Head Turn Left-Right", LW_BONE_HEAD, LW_ENGINE_CLIP_YAW, -40, 40 },
  { "Left Eye Down-Up", LW_BONE_LEFT_EYE, LW_ENGINE_CLIP_PITCH, 15, -10 },
  { "Left Eye In-Out", LW_BONE_LEFT_EYE, LW_ENGINE_CLIP_YAW, 20, -20 },
  { "Right Eye Down-Up", LW_BONE_RIGHT_EYE, LW_ENGINE_CLIP_PITCH, 15, -10 },
  { "Right Eye In-Out", LW_BONE_RIGHT_EYE, LW_ENGINE_CLIP_YAW, -20, 20 },
  { "Jaw Close", LW_BONE_JAW, LW_ENGINE_CLIP_PITCH, 10, -10 },
  { "Jaw Left-Right", LW_BONE_JAW, LW_ENGINE_CLIP_YAW, -10, 10 },
};

static void
clear_muscle (gpointer muscle)
{
  lw_channel_unref (((LwUnityMuscle *) muscle)->values);
}

GArray *
lw_unity_muscles_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (LwUnityMuscle));

  g_array_set_clear_func (self, clear_muscle);
  return self;
}

/* Away from the rest, about the character's axes. */
static LwRotation
get_turn (const LwEngineBone *turning, gsize key)
{
  const LwNode *node = turning->node;
  LwRotation turn = lw_engine_bone_get_change (turning, key);

  if (node == NULL)
    return turn;

  return lw_rotation_multiply (node->orientation,
                               lw_rotation_multiply (turn, lw_rotation_invert (node->orientation)));
}

/* Undoes lw_rotation_from_angles(). */
static double
get_degrees (LwRotation turn, LwEngineClipAngle angle)
{
  double x = turn.xyzw[0], y = turn.xyzw[1], z = turn.xyzw[2], w = turn.xyzw[3];
  double radians[] = {
    [LW_ENGINE_CLIP_YAW] = atan2 (2 * (x * z + y * w), 1 - 2 * (x * x + y * y)),
    [LW_ENGINE_CLIP_PITCH] = asin (CLAMP (2 * (y * z - x * w), -1, 1)),
    [LW_ENGINE_CLIP_ROLL] = -atan2 (2 * (x * y + z * w), 1 - 2 * (x * x + z * z)),
  };

  return radians[angle] * 180 / G_PI;
}

void
lw_unity_muscles_add (GArray *self, LwBone bone, const LwEngineBone *turning)
{
  const LwChannel *first = turning->turn->pdata[0];

  for (guint i = 0; i < G_N_ELEMENTS (muscles); i++)
    {
      g_auto (LwKeyBuffer) keys = { 0 };
      LwUnityMuscle muscle = { FIRST_ATTRIBUTE + i };

      if (muscles[i].bone != bone)
        continue;

      for (gsize key = 0; key < first->n_keys; key++)
        {
          double degrees = get_degrees (get_turn (turning, key), muscles[i].angle);

          lw_key_buffer_add (&keys, first->times[key],
                             degrees * muscles[i].at_most > 0 ? degrees / muscles[i].at_most
                                                              : -degrees / muscles[i].at_least);
        }

      muscle.values =
        lw_key_buffer_finish (&keys, muscles[i].name, LW_CHANNEL_POSE, LW_KEYS_LINEAR);
      g_array_append_val (self, muscle);
    }
}
