#pragma once

#include "timeline/lw-label-lane.h"

/* The expression clips, each drawn as high as its weight with its fades as ramps. It is hidden
 * while there are none. */
#define LW_TYPE_CLIP_LANE (lw_clip_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwClipLane, lw_clip_lane, LW, CLIP_LANE, LwLabelLane)

/* Selects @clips, which are in the document, and gives them the Edit menu. */
void lw_clip_lane_select (LwClipLane *self, const GPtrArray *clips);
