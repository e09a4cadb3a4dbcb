#pragma once

#include "bake/rig/lw-character-match.h"
#include "formats/engines/lw-engine.h"

/* What writers share when the plan has a character. */

/* Matches @channels and notes what is left over. Fails if they hold weights and none matches. */
LwCharacterMatch *lw_writing_match (const LwWriting *writing,

                                    const GPtrArray *channels,
                                    GError **error);

/* As lw_engine_name_channels(), for an engine that binds curves to the morphs of the imported
 * model by name. With a character and the usual naming, the weights are those of its morphs. */
GPtrArray *lw_engine_name_for_character (const LwWriting *writing,
                                         gboolean (*is_wanted) (const LwChannel *),
                                         GError **error);

/* For an engine whose clip moves one mesh, which @option names: notes if that is not enough. */
void lw_engine_note_meshes (const LwWriting *writing, const char *option);
