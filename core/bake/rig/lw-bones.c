#include "bake/rig/lw-bones.h"

#include <math.h>

#include "face/lw-bone-names.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

#define OPTION "bones"

/* Of the head's turn. */
#define NECK_SHARE 0.35

/* At a weight of 1. */
#define JAW_OPEN_RADIANS 0.35
#define JAW_SIDE_RADIANS 0.1

/* A morph turns an eye if it takes a part of it this far, as a share of that part's way from the
 * pivot. */
#define LEAST_EYE_TRAVEL 0.15

/* An eye's curves are in the same order for both. */
#define RIGHT_LOOK (LW_ARKIT_EYE_LOOK_DOWN_RIGHT - LW_ARKIT_EYE_LOOK_DOWN_LEFT)
#define RIGHT_ANGLE (LW_ARKIT_RIGHT_EYE_YAW - LW_ARKIT_LEFT_EYE_YAW)

static void
correct (LwBones *self, const char *id, const char *name, LwNotes *notes)
{
  LwBone bone = 0;

  while (bone < LW_N_BONES && g_ascii_strcasecmp (lw_bone_ids[bone], id) != 0)
    bone++;
  if (bone == LW_N_BONES)
    {
      lw_notes_add_for (
        notes, OPTION,
        _ ("“%s” is none of head, neck, left-eye, right-eye and jaw, so it changes nothing"), id);
      return;
    }

  self->nodes[bone] = g_str_equal (name, "-") ? -1 : lw_bone_names_look_up (self->character, name);
  if (self->nodes[bone] < 0 && !g_str_equal (name, "-"))
    lw_notes_add_for (notes, OPTION, _ ("the character has no bone named “%s”"), name);
}

void
lw_bones_init (LwBones *self,
               const LwCharacter *character,
               const LwSettings *recipe,
               LwNotes *notes)
{
  g_autoptr (GHashTable) pairs = recipe != NULL ? lw_settings_dup_pairs (recipe, OPTION) : NULL;
  g_autoptr (GList) ids = pairs != NULL ? lw_list_sorted_keys (pairs) : NULL;

  *self = (LwBones){ character };
  memcpy (self->nodes, character->bones, sizeof self->nodes);
  if (character->looks_by_expression)
    self->nodes[LW_BONE_LEFT_EYE] = self->nodes[LW_BONE_RIGHT_EYE] = -1;

  for (const GList *id = ids; id != NULL; id = id->next)
    correct (self, id->data, g_hash_table_lookup (pairs, id->data), notes);

  /* A neck helps only a head that it carries, and a node can be keyed only once. */
  if (!lw_character_is_within (character, self->nodes[LW_BONE_HEAD], self->nodes[LW_BONE_NECK]))
    self->nodes[LW_BONE_NECK] = -1;
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    for (LwBone other = LW_BONE_HEAD; other < LW_N_BONES; other++)
      if (self->nodes[bone] == self->nodes[other] && (bone == LW_BONE_NECK || other < bone))
        self->nodes[bone] = -1;
}

gboolean
lw_bone_follows (LwBone bone, LwArkit unit)
{
  int look = unit - (bone == LW_BONE_RIGHT_EYE ? RIGHT_LOOK : 0);
  int angle = unit - (bone == LW_BONE_RIGHT_EYE ? RIGHT_ANGLE : 0);

  if (bone == LW_BONE_NECK || bone == LW_BONE_HEAD)
    return unit >= LW_ARKIT_HEAD_YAW && unit <= LW_ARKIT_HEAD_ROLL;
  if (bone == LW_BONE_JAW)
    return unit == LW_ARKIT_JAW_OPEN || unit == LW_ARKIT_JAW_LEFT || unit == LW_ARKIT_JAW_RIGHT;

  return (look >= LW_ARKIT_EYE_LOOK_DOWN_LEFT && look <= LW_ARKIT_EYE_LOOK_UP_LEFT)
         || angle == LW_ARKIT_LEFT_EYE_YAW || angle == LW_ARKIT_LEFT_EYE_PITCH;
}

gboolean
lw_bones_is_moved_by (const LwBones *self, LwBone bone, LwArkit unit)
{
  return lw_bone_follows (bone, unit)
         || (bone == LW_BONE_JAW && unit == LW_ARKIT_MOUTH_CLOSE && self->jaw_closes_lips);
}

static double
get_length (double x, double y, double z)
{
  return sqrt (x * x + y * y + z * z);
}

static gboolean
turns_eye (const LwCharacter *character, int eye, const LwMesh *mesh, const LwMorph *morph)
{
  const float *pivot = lw_character_get_node (character, eye)->position;

  for (gsize i = 0; i < morph->n_moved; i++)
    {
      gsize vertex = morph->vertices[i];
      const float *place = mesh->positions + 3 * vertex;
      const float *offset = morph->offsets + 3 * i;
      int node =
        mesh->joints != NULL ? (int) mesh->joints[vertex * LW_JOINTS_PER_VERTEX] : mesh->node;

      if ((node == eye || lw_character_get_node (character, node)->parent == eye)
          && get_length (offset[0], offset[1], offset[2])
               > LEAST_EYE_TRAVEL
                   * get_length (place[0] - pivot[0], place[1] - pivot[1], place[2] - pivot[2]))
        return TRUE;
    }

  return FALSE;
}

gboolean
lw_bones_is_turned_by (const LwBones *self, LwBone bone, const LwControl *control)
{
  for (guint i = 0; self->nodes[bone] >= 0 && i < control->binds->len; i++)
    {
      const LwMorphBind *bind = &g_array_index (control->binds, LwMorphBind, i);
      const LwMesh *mesh = lw_character_get_mesh (self->character, bind->mesh);

      if (turns_eye (self->character, self->nodes[bone], mesh,
                     lw_mesh_get_morph (mesh, bind->morph)))
        return TRUE;
    }

  return FALSE;
}

static double
limit_look (const LwBones *self, double angle, LwLookWay positive, LwLookWay negative)
{
  LwLookRange range = self->character->look_ranges[angle > 0 ? positive : negative];

  return range.gaze > 0 ? CLAMP (angle / range.gaze, -1, 1) * range.turn : angle;
}

/* Not every source has angles, and an expression has only weights. */
static LwRotation
get_gaze (const LwBones *self, gboolean is_right, const LwPose *pose)
{
  const float *looks = pose->values + (is_right ? RIGHT_LOOK : 0);
  const float *angles = pose->values + (is_right ? RIGHT_ANGLE : 0);
  double to_nose = is_right ? -1 : 1;
  double inward = to_nose * angles[LW_ARKIT_LEFT_EYE_YAW];
  double down = angles[LW_ARKIT_LEFT_EYE_PITCH];

  if (inward == 0 && down == 0)
    {
      inward = LW_ARKIT_GAZE_RADIANS
               * (looks[LW_ARKIT_EYE_LOOK_IN_LEFT] - looks[LW_ARKIT_EYE_LOOK_OUT_LEFT]);
      down = LW_ARKIT_GAZE_RADIANS
             * (looks[LW_ARKIT_EYE_LOOK_DOWN_LEFT] - looks[LW_ARKIT_EYE_LOOK_UP_LEFT]);
    }

  return lw_rotation_from_angles (-to_nose
                                    * limit_look (self, inward, LW_LOOK_INNER, LW_LOOK_OUTER),
                                  -limit_look (self, down, LW_LOOK_DOWN, LW_LOOK_UP), 0);
}

static double
get_jaw_opening (const LwBones *self, const LwPose *pose)
{
  double opening = pose->values[LW_ARKIT_JAW_OPEN];

  return self->jaw_closes_lips ? MAX (opening - pose->values[LW_ARKIT_MOUTH_CLOSE], 0) : opening;
}

LwRotation
lw_bones_get_turn (const LwBones *self, LwBone bone, const LwPose *pose)
{
  const float *values = pose->values;
  double neck_share = self->nodes[LW_BONE_NECK] >= 0 ? NECK_SHARE : 0;

  if (self->nodes[bone] < 0)
    return LW_NO_ROTATION;
  if (bone == LW_BONE_LEFT_EYE || bone == LW_BONE_RIGHT_EYE)
    return get_gaze (self, bone == LW_BONE_RIGHT_EYE, pose);
  if (bone == LW_BONE_JAW)
    return lw_rotation_from_angles (JAW_SIDE_RADIANS
                                      * (values[LW_ARKIT_JAW_LEFT] - values[LW_ARKIT_JAW_RIGHT]),
                                    -JAW_OPEN_RADIANS * get_jaw_opening (self, pose), 0);

  return lw_rotation_scale (lw_rotation_from_angles (values[LW_ARKIT_HEAD_YAW],
                                                     values[LW_ARKIT_HEAD_PITCH],
                                                     values[LW_ARKIT_HEAD_ROLL]),
                            bone == LW_BONE_NECK ? neck_share : 1 - neck_share);
}

/* Bones point any way, so the turn is brought into the bone's own frame. */
LwRotation
lw_bones_get_rotation (const LwBones *self, LwBone bone, const LwPose *pose)
{
  const LwNode *node = lw_character_get_node (self->character, self->nodes[bone]);
  LwRotation turned =
    lw_rotation_multiply (lw_bones_get_turn (self, bone, pose), node->orientation);

  return lw_rotation_multiply (
    node->rest.rotation, lw_rotation_multiply (lw_rotation_invert (node->orientation), turned));
}

/* The reverse of limit_look(). */
static double
widen_look (const LwCharacter *character, double angle, LwLookWay positive, LwLookWay negative)
{
  LwLookRange range = character != NULL ? character->look_ranges[angle > 0 ? positive : negative]
                                        : (LwLookRange){ 0 };

  return range.gaze > 0 && range.turn > 0 ? CLAMP (angle / range.turn, -1, 1) * range.gaze : angle;
}

LwPose
lw_bone_get_pose (LwBone bone, const LwCharacter *character, LwRotation turn)
{
  double yaw = lw_rotation_get_angle (turn, 0);
  double pitch = lw_rotation_get_angle (turn, 1);
  LwPose pose = { 0 };

  if (bone == LW_BONE_LEFT_EYE || bone == LW_BONE_RIGHT_EYE)
    {
      float *angles = pose.values + (bone == LW_BONE_RIGHT_EYE ? RIGHT_ANGLE : 0);
      double to_nose = bone == LW_BONE_RIGHT_EYE ? -1 : 1;

      angles[LW_ARKIT_LEFT_EYE_YAW] =
        to_nose * widen_look (character, -to_nose * yaw, LW_LOOK_INNER, LW_LOOK_OUTER);
      angles[LW_ARKIT_LEFT_EYE_PITCH] = widen_look (character, -pitch, LW_LOOK_DOWN, LW_LOOK_UP);
    }
  else if (bone == LW_BONE_JAW)
    {
      pose.values[LW_ARKIT_JAW_OPEN] = -pitch / JAW_OPEN_RADIANS;
      pose.values[yaw > 0 ? LW_ARKIT_JAW_LEFT : LW_ARKIT_JAW_RIGHT] = fabs (yaw) / JAW_SIDE_RADIANS;
    }
  else
    {
      for (int axis = 0; axis < 3; axis++)
        pose.values[LW_ARKIT_HEAD_YAW + axis] = lw_rotation_get_angle (turn, axis);
    }

  return pose;
}
