#pragma once

#include "timeline/lanes/lw-label-lane.h"

/* The expression clips, each drawn as high as its weight with its fades as ramps. It is hidden
 * while there are none. */
#define LW_TYPE_EXPRESSION_CLIP_LANE (lw_expression_clip_lane_get_type ())
G_DECLARE_FINAL_TYPE (
  LwExpressionClipLane, lw_expression_clip_lane, LW, EXPRESSION_CLIP_LANE, LwLabelLane)

/* Selects @clips, which are in the document, and gives them the Edit menu. */
void lw_expression_clip_lane_select (LwExpressionClipLane *self, const GPtrArray *clips);
