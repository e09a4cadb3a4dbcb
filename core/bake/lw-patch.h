#pragma once

#include "model/lw-document.h"
#include "model/lw-track.h"

/* Shows an edit of a long clip's cues at once, by baking only around it and laying that over the
 * last bake. It is a stand-in for a whole bake, since gestures may follow an edit from afar. */

/* Finds the stretch of the mouth's motion that the active voice's cues change, from @before to
 * @after. Returns %FALSE if the cues are the same, or the clips differ in length. */
gboolean lw_patch_find_range (const LwDocument *before, const LwDocument *after, LwRange *range);

/* @part within @range, and the curves of @whole outside it. Those that stay the same are shared. */
LwTrack *lw_patch_apply (const LwTrack *whole, const LwTrack *part, LwRange range);
