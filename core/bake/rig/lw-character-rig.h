#pragma once

#include "face/lw-character.h"

/* The preset that speaks best on @character, or %NULL if it has no shape of any. If a document's
 * @curves are a captured face, it stays as it is on a model that can show it, even if cues would
 * look better on its visemes. */
const char *lw_character_pick_rig_for (const LwCharacter *character, const GPtrArray *curves);
