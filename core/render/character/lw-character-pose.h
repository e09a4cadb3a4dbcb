#pragma once

#include "bake/rig/lw-character-match.h"
#include "model/lw-track.h"
#include "render/character/lw-skeleton.h"

/* A character's morphs and bones at one instant. */
typedef struct
{
  GPtrArray *weights; /* for each mesh, a float for each of its morphs */
  LwSkeleton skeleton;
} LwCharacterPose;

void lw_character_pose_init (LwCharacterPose *self, const LwCharacter *character);
void lw_character_pose_clear (LwCharacterPose *self);

/* The morphs are those of @match at @time, and its bones turn as @face says. */
void lw_character_pose_set (LwCharacterPose *self,
                            const LwCharacterMatch *match,
                            double time,
                            const LwPose *face);

gboolean lw_character_pose_equal (const LwCharacterPose *self,
                                  const LwCharacterPose *other,
                                  const LwCharacter *character);

/* What turns the bones at @time. @lanes is baked for the character, and @face in ARKit's terms. */
LwPose lw_character_get_turns (const LwTrack *lanes, const LwTrack *face, double time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwCharacterPose, lw_character_pose_clear)
