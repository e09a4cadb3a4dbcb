#include "formats/animation/lw-face-joints.h"

#include "bake/rig/lw-bones.h"

static int
get_parent (const LwCharacter *skeleton, int node)
{
  return lw_character_get_node (skeleton, node)->parent;
}

/* From @node up to, but without, @end or a node that carries the @head. Each may be -1. */
static void
list_joints (const LwCharacter *skeleton, int *joints, int node, int end, int head)
{
  for (int i = LW_MAX_JOINTS - 1; i >= 0; i--)
    {
      if (node == end || lw_character_is_within (skeleton, head, node))
        node = -1;

      joints[i] = node;
      if (node >= 0)
        node = get_parent (skeleton, node);
    }
}

LwFaceJoints
lw_face_joints_find (const LwCharacter *skeleton, int gaze, int loose_face)
{
  LwFaceJoints self;
  int head, body = -1;
  LwBones bones;

  lw_bones_init (&bones, skeleton, NULL, NULL);
  if (gaze >= 0)
    bones.nodes[LW_BONE_LEFT_EYE] = bones.nodes[LW_BONE_RIGHT_EYE] = gaze;

  head = bones.nodes[LW_BONE_HEAD];
  if (head >= 0)
    body = get_parent (skeleton, bones.nodes[LW_BONE_NECK] >= 0 ? bones.nodes[LW_BONE_NECK] : head);
  else
    head = loose_face;

  /* In a face of loose parts, the head is one part and the eyes hang beside it. */
  if (head >= 0 && gaze < 0 && skeleton->skins->len == 0 && bones.nodes[LW_BONE_NECK] < 0
      && lw_character_is_within (skeleton, bones.nodes[LW_BONE_LEFT_EYE], body)
      && !lw_character_is_within (skeleton, bones.nodes[LW_BONE_LEFT_EYE], head))
    body = get_parent (skeleton, body);

  list_joints (skeleton, self.of[LW_BONE_NECK], -1, -1, -1);
  list_joints (skeleton, self.of[LW_BONE_HEAD], head, body, -1);
  for (LwBone bone = LW_BONE_LEFT_EYE; bone < LW_N_BONES; bone++)
    {
      int node = bones.nodes[bone];

      list_joints (skeleton, self.of[bone], node,
                   head < 0 && node >= 0 ? get_parent (skeleton, node) : -1, head);
    }

  return self;
}

/* Bones point any way, so the difference is brought into the character's frame. */
LwRotation
lw_joint_get_turn (const LwNode *node, LwRotation local)
{
  LwRotation change = lw_rotation_multiply (lw_rotation_invert (node->rest.rotation), local);

  return lw_rotation_multiply (lw_rotation_multiply (node->orientation, change),
                               lw_rotation_invert (node->orientation));
}

/* A jaw that turns along with the mouth's own shapes would open it twice. */
static gboolean
shapes_open_jaw (const LwAnimation *animation)
{
  const LwRig *rig = lw_animation_detect_rig (animation);

  return lw_animation_find_active (animation, LW_ARKIT_JAW_OPEN) != NULL
         || (rig != NULL && !lw_rig_is (rig, "arkit"));
}

void
lw_animation_take_turns (LwAnimation *self, const LwCharacter *skeleton, LwFaceTurns *turns)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      if (lw_input_ok (self->input) && (bone != LW_BONE_JAW || !shapes_open_jaw (self)))
        lw_animation_add_bone (self, skeleton, bone, turns->of[bone], LW_MAX_JOINTS);
      for (guint i = 0; i < LW_MAX_JOINTS; i++)
        g_clear_pointer (&turns->of[bone][i], lw_bone_keys_free);
    }
}
