#pragma once

#include "timeline/cues/lw-cue-selection.h"
#include "timeline/lanes/lw-label-lane.h"

/* A voice's words or phrases, which take their cues along when they are moved or stretched, and
 * are renamed in place. Hidden if there are none; phrases also while the voice is not animated. */
#define LW_TYPE_WORD_LANE (lw_word_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwWordLane, lw_word_lane, LW, WORD_LANE, LwLabelLane)

/* The lane of the document's voice at @index. */
LwWordLane *lw_word_lane_new (LwCueSelection *selection, guint index, LwScriptLevel level);
void lw_word_lane_update (LwWordLane *self, const LwDocument *document);
