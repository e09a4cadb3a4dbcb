#pragma once

#include "model/lw-notes.h"
#include "model/lw-option.h"
#include "model/lw-track.h"

/* The last stages, which suit a track to one character. */

/* Keeps only the shapes in the recipe's list, spelled as it spells them. Another goes to its
 * fallback, or is noted. */
gboolean
lw_limit_to_rig_shapes (LwTrack *track, const LwSettings *recipe, LwNotes *notes, GError **error);

/* Each shape that the recipe names becomes clamp (gain × value + offset). */
gboolean lw_adjust (LwTrack *track, const LwSettings *recipe, LwNotes *notes, GError **error);

/* Clamps the weights, or every channel, if the recipe asks, and notes those that it changed. */
void lw_clamp (LwTrack *track, const LwSettings *recipe, LwNotes *notes);
