#pragma once

#include "timeline/lanes/lw-lane.h"

/* What Repair did, and where the face was lost. It shows only while there are marks. */
#define LW_TYPE_MARK_LANE (lw_mark_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwMarkLane, lw_mark_lane, LW, MARK_LANE, LwLane)

gboolean lw_mark_lane_has_marks (LwMarkLane *self);

/* The time of the first mark after @time, or before it if @direction is negative; or else NAN. */
double lw_mark_lane_find_next (LwMarkLane *self, double time, int direction);
