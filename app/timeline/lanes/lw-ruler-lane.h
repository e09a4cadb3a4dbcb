#pragma once

#include "timeline/lanes/lw-lane.h"

#define LW_RULER_HEIGHT 26

/* Marks in the viewport's time display. */
#define LW_TYPE_RULER_LANE (lw_ruler_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwRulerLane, lw_ruler_lane, LW, RULER_LANE, LwLane)

/* "1:02.50", with hours once there are any. */
char *lw_format_clock (double seconds, int decimals);

/* "00:01:02:12", with @base frames to the second and none dropped. */
char *lw_format_timecode (gint64 frame, int base);

/* As the ruler counts, finely enough to tell apart times that differ by @step. */
char *lw_format_time (LwViewport *viewport, double time, double step);
