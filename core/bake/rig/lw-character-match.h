#pragma once

#include "bake/rig/lw-bones.h"
#include "model/lw-channel.h"
#include "model/lw-notes.h"
#include "model/lw-settings.h"

/* Which of a character's controls and bones each curve of a baked track drives. Read-only once
 * made. */
typedef struct _LwCharacterMatch LwCharacterMatch;

/* Matches @channels by name, but for the corrections in the "character-map" and "bones" of @recipe,
 * which is nullable. It keeps the character and the channels alive. */
LwCharacterMatch *lw_character_match_new (const LwCharacter *character,
                                          const GPtrArray *channels,
                                          const LwSettings *recipe);
void lw_character_match_free (LwCharacterMatch *self);

/* The control that a channel drives, or %NULL. It may drive more along with that one, such as the
 * teeth's shape of the same meaning. */
const LwControl *lw_character_match_get_control (const LwCharacterMatch *self, guint channel_index);

/* The bones that are left to turn: eyes unless morphs turn them, and a jaw unless it has a shape.
 */
const LwBones *lw_character_match_get_bones (const LwCharacterMatch *self);

/* Whether one of those follows @channel. */
gboolean lw_character_match_has_bone_for (const LwCharacterMatch *self, const LwChannel *channel);

/* Whether a curve of the gaze drives a shape, which then stands for the eyes' angles too. */
gboolean lw_character_match_looks_by_shapes (const LwCharacterMatch *self);

/* Fills @weights[mesh][morph]. A morph that nothing drives has its rest weight. */
void lw_character_match_pose (const LwCharacterMatch *self, double time, float *const *weights);

/* Fills the @weights of one mesh. @keys is for posing at one time after another, and may be %NULL:
 * one for each channel, as lw_channel_sample_near() keeps them. */
void lw_character_match_pose_mesh (
  const LwCharacterMatch *self, guint mesh, double time, gsize *keys, float *weights);

/* Adds a curve to @curves for each name among the morphs that are driven. It is their weight if the
 * match is linear. Where steps and lines are summed, the steps become key pairs at @rate. */
void
lw_character_match_add_morph_curves (const LwCharacterMatch *self, LwRate rate, GPtrArray *curves);

typedef struct
{
  guint mesh;
  guint morph;
  LwChannel *weights;
} LwMorphCurve;

/* The same as an array of LwMorphCurve in the character's order, since morphs of one name may move
 * apart. Of the meshes that have the same number in @groups, one speaks for all. */
GArray *
lw_character_match_sum_by_group (const LwCharacterMatch *self, LwRate rate, const guint *groups);

/* Whether any channel drives a morph of that mesh. */
gboolean lw_character_match_drives_mesh (const LwCharacterMatch *self, guint mesh);

/* Whether the weights run straight wherever the channels do. */
gboolean lw_character_match_is_linear (const LwCharacterMatch *self);

/* Notes the curves in use that drive nothing, and corrections that name no shape or no curve. */
void lw_character_match_note (const LwCharacterMatch *self, LwNotes *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwCharacterMatch, lw_character_match_free)
