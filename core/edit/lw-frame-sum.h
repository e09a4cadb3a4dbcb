#pragma once

#include "model/lw-time.h"

/* Sums of frame times stray from the frames in their last digits. This one does not. */
static inline double
lw_rate_add_times (LwRate rate, double time, double delta)
{
  double frame = lw_rate_get_time (rate, lw_rate_get_frame (rate, time + delta, LW_ROUND_NEAREST));

  return G_APPROX_VALUE (frame, time + delta, LW_SAME_TIME) ? frame : time + delta;
}
