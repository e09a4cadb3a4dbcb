#pragma once

#include "model/lw-notes.h"
#include "model/lw-settings.h"
#include "model/lw-track.h"

/* Keeps only the shapes in the recipe's list, spelled as it spells them. Another goes to its
 * fallback, or is noted. */
gboolean
lw_limit_to_rig_shapes (LwTrack *track, const LwSettings *recipe, LwNotes *notes, GError **error);
