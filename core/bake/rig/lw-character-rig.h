#pragma once

#include "face/lw-character.h"
#include "model/lw-arkit.h"

/* The preset that speaks best on @character, or %NULL if it has no shape of any. If a document's
 * @curves are a captured face, it stays as it is on a model that can show it, even if cues would
 * look better on its visemes. */
const char *lw_character_pick_rig_for (const LwCharacter *character, const GPtrArray *curves);

/* Whether @character has enough of ARKit's shapes to speak a captured mouth with them. */
gboolean lw_character_speaks_arkit (const LwCharacter *character);

/* Where a captured mouth is fitted to visemes, sets @is_kept for the units that go to @character
 * beside those: all that it has shapes for, and all that no viseme could stand in for. */
void lw_character_find_kept_units (const LwCharacter *character,
                                   gboolean is_kept[LW_ARKIT_N_WEIGHTS]);
