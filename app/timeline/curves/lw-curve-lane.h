#pragma once

#include "model/lw-channel.h"
#include "timeline/lanes/lw-lane.h"

/* One channel as a filled curve, with its value at the playhead, and its keys unless it is baked.
 *
 * Signal: "chosen" (modifiers), by a click on the header or by Enter. */
#define LW_TYPE_CURVE_LANE (lw_curve_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwCurveLane, lw_curve_lane, LW, CURVE_LANE, LwLane)

/* @region gives the colour. A channel that @is_partial keeps the lane's earlier scale. */
void lw_curve_lane_set_channel (LwCurveLane *self,
                                const LwChannel *channel,
                                LwRegion region,
                                gboolean is_partial);

/* Whether the channel stays too near zero to see. */
gboolean lw_curve_lane_is_idle (LwCurveLane *self);
