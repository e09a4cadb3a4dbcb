#include "render/character/lw-character-pose.h"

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

gboolean
lw_character_pose_equal (const LwCharacterPose *self,
                         const LwCharacterPose *other,
                         const LwCharacter *character)
{
  for (guint i = 0; i < character->meshes->len; i++)
    {
      const float *weights = self->weights->pdata[i];
      const float *others = other->weights->pdata[i];

      for (guint j = 0; j < lw_character_get_mesh (character, i)->morphs->len; j++)
        if (weights[j] != others[j])
          return FALSE;
    }

  return lw_skeleton_equal (&self->skeleton, &other->skeleton);
}

/* An export turns the bones by the lanes' own weights, which in another rig are not those of @face.
 * Only @face is sure to have the angles in radians. */
LwPose
lw_character_get_turns (const LwTrack *lanes, const LwTrack *face, double time)
{
  LwPose pose = lw_track_get_pose (lanes, time);
  LwPose angles = lw_track_get_pose (face, time);

  for (LwArkit angle = LW_ARKIT_N_WEIGHTS; angle < LW_ARKIT_N; angle++)
    pose.values[angle] = angles.values[angle];

  return pose;
}
