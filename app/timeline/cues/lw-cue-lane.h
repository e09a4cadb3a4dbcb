#pragma once

#include "timeline/cues/lw-cue-selection.h"
#include "timeline/lanes/lw-lane.h"

/* A voice's cues, as blocks with a mouth and a name. They are as the recipe holds or snaps
 * them, with a mark along the bottom for each that it drops. */
#define LW_TYPE_CUE_LANE (lw_cue_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwCueLane, lw_cue_lane, LW, CUE_LANE, LwLane)

/* The lane of the document's voice at @index. */
LwCueLane *lw_cue_lane_new (LwCueSelection *selection, guint index);
void lw_cue_lane_update (LwCueLane *self, const LwDocument *document);
