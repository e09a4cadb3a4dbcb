#pragma once

#include "bake/rig/lw-character-match.h"
#include "character/lw-character-asset.h"
#include "session/lw-session.h"

/* The character that a session's recipe names, loaded, and matched to the lanes' curves.
 *
 * Signals: "changed" (), for the figure or the problem; "matched" (), after each bake too. */
#define LW_TYPE_CAST (lw_cast_get_type ())
G_DECLARE_FINAL_TYPE (LwCast, lw_cast, LW, CAST, GObject)

/* It lives as long as @session. */
LwCast *lw_cast_get (LwSession *session);

/* Loads @path, and only then makes it the character, with its rig, as one step of the history. If
 * files are being opened, or nothing is open, that waits for the next document. */
void lw_cast_choose (LwCast *self, const char *path);

gboolean lw_cast_is_loading (LwCast *self);

/* Each may be %NULL. The problem is why the recipe's character could not be loaded. */
LwCharacterAsset *lw_cast_get_figure (LwCast *self);
const LwCharacterMatch *lw_cast_get_match (LwCast *self);
const char *lw_cast_get_problem (LwCast *self);
