#pragma once

#include "timeline/lanes/lw-label-lane.h"

/* The clip's events: the document's own, which it edits, and those that the recipe makes. */
#define LW_TYPE_EVENT_LANE (lw_event_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwEventLane, lw_event_lane, LW, EVENT_LANE, LwLabelLane)

/* Takes the selection, and asks for an event at the playhead. */
void lw_event_lane_place (LwEventLane *self);
