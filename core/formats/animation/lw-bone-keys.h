#pragma once

#include "face/lw-character.h"
#include "formats/animation/lw-animation.h"

/* How far a joint has turned from its rest, over time and in the character's frame. */
typedef struct
{
  GArray *times;     /* rising doubles */
  GArray *rotations; /* of LwRotation */
} LwBoneKeys;

LwBoneKeys *lw_bone_keys_new (void);
void lw_bone_keys_free (LwBoneKeys *self);

/* The joint takes the shortest arc from the last key, which must be earlier. */
void lw_bone_keys_add (LwBoneKeys *self, double time, LwRotation rotation);

/* Adds the curves that would turn @bone of the nullable @character as @joints do together. Those
 * run from the outermost to the bone itself, and each has a key or is %NULL. A shape that moves
 * already keeps its own curve. */
void lw_animation_add_bone (LwAnimation *self,
                            const LwCharacter *character,
                            LwBone bone,
                            LwBoneKeys *const *joints,
                            guint n_joints);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwBoneKeys, lw_bone_keys_free)
