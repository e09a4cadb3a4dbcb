#pragma once

#include "bake/rig/lw-character-match.h"
#include "formats/engines/lw-engine.h"

/* What writers share when the plan has a character. */

/* Matches @channels and notes what is left over. Fails if they hold weights and none matches. */
LwCharacterMatch *
lw_writing_match (const LwWriting *writing, const GPtrArray *channels, GError **error);

/* Whether there is a character, and the "naming" option leaves its morphs' names alone. */
gboolean lw_writing_takes_model_names (const LwWriting *writing);

/* As lw_engine_name_channels(), for @curves that have a model's names already. */
GPtrArray *lw_engine_name_morphs (const LwWriting *writing,
                                  const GPtrArray *curves,
                                  gboolean (*is_wanted) (const LwChannel *),
                                  GError **error);

/* As lw_engine_name_channels(), for an engine that binds curves to the morphs of the imported
 * model by name. With a character and the usual naming, the weights are those of its morphs. */
GPtrArray *lw_engine_name_for_character (const LwWriting *writing,
                                         gboolean (*is_wanted) (const LwChannel *),
                                         GError **error);

/* The same for the shapes of one mesh, where an FBX's have their whole channel names. */
GPtrArray *lw_engine_name_for_mesh (const LwWriting *writing, GError **error);

/* For a clip that moves one mesh, which @option names: notes if that is not enough. */
void lw_engine_note_meshes (const LwWriting *writing, const char *option);

/* How a character's bones move in a clip. */
typedef struct
{
  LwBones bones;
  GPtrArray *of[LW_N_BONES]; /* each as from lw_turn_from_bone() */
} LwBoneTurns;

/* Notes a head that turns with no bone to carry it. */
void lw_bone_turns_init (LwBoneTurns *self, const LwWriting *writing, const LwBones *bones);
void lw_bone_turns_clear (LwBoneTurns *self);

/* Notes what a file of shapes and these turns cannot hold. @match is nullable. */
void lw_bone_turns_note_left_out (const LwBoneTurns *self,
                                  const LwWriting *writing,
                                  const LwCharacterMatch *match);

/* Sets up the turns of @character, which is the plan's or else a stand-in, by the "head" option,
 * and notes as above. */
void
lw_bone_turns_choose (LwBoneTurns *self, const LwWriting *writing, const LwCharacter *character);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwBoneTurns, lw_bone_turns_clear)
