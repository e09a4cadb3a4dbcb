#pragma once

#include "bake/rig/lw-character-match.h"
#include "formats/lw-format.h"

/* As lw_character_match_sum_by_group() for the plan's character, but true to expressions that snap
 * or override too. Notes and fails as lw_writing_match() does. */
GArray *lw_morph_curves_new (const LwWriting *writing, const guint *groups, GError **error);
