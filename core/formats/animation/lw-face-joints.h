#pragma once

#include "formats/animation/lw-bone-keys.h"

/* Which nodes of a model turn its head, eyes and jaw, and what their turns come to. */

/* The most joints that count toward one bone's turn, as a neck's do toward the head's. */
#define LW_MAX_JOINTS 16

/* The joints that turn each bone, the outermost first and the bone itself last; -1 before those.
 * The neck's are among the head's. */
typedef struct
{
  int of[LW_N_BONES][LW_MAX_JOINTS];
} LwFaceJoints;

/* The keys of each of those; nullable. */
typedef struct
{
  LwBoneKeys *of[LW_N_BONES][LW_MAX_JOINTS];
} LwFaceTurns;

/* A @gaze node stands for both eyes, and a @loose_face for a missing head. Each may be -1. */
LwFaceJoints lw_face_joints_find (const LwCharacter *skeleton, int gaze, int loose_face);

/* How far @node has turned in the character's frame, when its rest is replaced by @local. */
LwRotation lw_joint_get_turn (const LwNode *node, LwRotation local);

/* Adds the curves of the bones after those of the shapes, and empties @turns. */
void lw_animation_take_turns (LwAnimation *self, const LwCharacter *skeleton, LwFaceTurns *turns);
