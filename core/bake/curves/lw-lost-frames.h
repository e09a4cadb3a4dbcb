#pragma once

#include "model/lw-channel.h"

/* The first key of @span before which a capture at @rate lost the face, or else the span's end. */
static inline gsize
lw_find_lost_frames (const LwChannel *channel, LwKeySpan span, LwRate rate)
{
  /* Phones drop a frame now and then, and their clocks jitter. */
  double longest_step = lw_rate_get_time (rate, 2.5);
  gsize key = span.first + 1;

  while (key < span.end && channel->times[key] - channel->times[key - 1] <= longest_step)
    key++;

  return key;
}
