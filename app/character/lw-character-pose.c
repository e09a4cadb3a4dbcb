#include "character/lw-character-pose.h"

void
lw_character_pose_init (LwCharacterPose *self, const LwCharacter *character)
{
  self->weights = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < character->meshes->len; i++)
    g_ptr_array_add (self->weights,
                     g_new0 (float, lw_character_get_mesh (character, i)->morphs->len));
  lw_skeleton_init (&self->skeleton);
}

void
lw_character_pose_clear (LwCharacterPose *self)
{
  g_clear_pointer (&self->weights, g_ptr_array_unref);
}

void
lw_character_pose_set (LwCharacterPose *self,
                       const LwCharacterMatch *match,
                       double time,
                       const LwPose *face)
{
  lw_character_match_pose (match, time, (float *const *) self->weights->pdata);
  lw_skeleton_pose (&self->skeleton, lw_character_match_get_bones (match), face);
}
