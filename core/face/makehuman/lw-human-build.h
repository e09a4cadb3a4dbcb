#pragma once

#include "face/makehuman/lw-human.h"

/* Every step from the data roots to a character, for the window and the CLI alike. @standards has
 * the bit 1 << LwStandard of each set to load, and @children is nullable. Missing packs and
 * lip-sync slots are noted. @skinning receives the bones, or %NULL if the base mesh marks none. */
LwCharacter *lw_human_build (const LwAssets *assets,
                             guint standards,
                             const char *const *children,
                             LwSkinning **skinning,
                             LwNotes *notes,
                             GError **error);
