#pragma once

#include "timeline/lanes/lw-lane.h"

/* The heading of a group of curves, which folds when it is activated.
 *
 * Signal: "chosen" (), before its menu opens. */
#define LW_TYPE_GROUP_LANE (lw_group_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwGroupLane, lw_group_lane, LW, GROUP_LANE, LwLane)

/* A group that has been given no counts heads other groups. */
void lw_group_lane_set_counts (LwGroupLane *self, guint n_shown, guint n_hidden);
void lw_group_lane_set_n_chosen (LwGroupLane *self, guint n_chosen);
void lw_group_lane_set_folded (LwGroupLane *self, gboolean is_folded);
gboolean lw_group_lane_is_folded (LwGroupLane *self);
