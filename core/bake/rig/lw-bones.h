#pragma once

#include "face/lw-character.h"
#include "model/lw-arkit.h"
#include "model/lw-notes.h"
#include "model/lw-settings.h"

/* The bones of a character that a face turns. */
typedef struct
{
  const LwCharacter *character;
  int nodes[LW_N_BONES];    /* -1 for one that stays still */
  gboolean jaw_closes_lips; /* since no shape takes mouthClose */
} LwBones;

/* The character's own, but for the corrections in the "bones" of the nullable @recipe. */
void lw_bones_init (LwBones *self,
                    const LwCharacter *character,
                    const LwSettings *recipe,
                    LwNotes *notes);

/* Whether the curve of @unit has a say in how @bone turns. */
gboolean lw_bone_follows (LwBone bone, LwArkit unit);

/* The same on this character, whose jaw may have to follow mouthClose too. */
gboolean lw_bones_is_moved_by (const LwBones *self, LwBone bone, LwArkit unit);

/* Whether @control does by morphs what turning the eye @bone would do again. Moving the lids is not
 * that. */
gboolean lw_bones_is_turned_by (const LwBones *self, LwBone bone, const LwControl *control);

/* How far @bone turns beyond what it hangs from, about the character's axes at rest. */
LwRotation lw_bones_get_turn (const LwBones *self, LwBone bone, const LwPose *pose);

/* The same as its rotation within its parent, which takes the place of the one in the file. */
LwRotation lw_bones_get_rotation (const LwBones *self, LwBone bone, const LwPose *pose);

/* The reverse of lw_bones_get_turn(): the pose in which @bone of the nullable @character has made
 * that @turn. The head's is with the neck's. */
LwPose lw_bone_get_pose (LwBone bone, const LwCharacter *character, LwRotation turn);
