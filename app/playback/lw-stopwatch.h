#pragma once

#include "playback/lw-stream.h"

/* How long one run of playing has been heard for. It never goes back. Times are in seconds, and
 * @now is monotonic time. */
typedef struct
{
  guint run;
  double elapsed;
  double read_at;
} LwStopwatch;

void lw_stopwatch_start (LwStopwatch *self, guint run, double now);

/* Follows the audio: it waits for the run's first frame to be heard, and halts when the device has
 * nothing left to play. With a %NULL @progress it goes on from the last reading by itself. */
double lw_stopwatch_read (LwStopwatch *self, const LwProgress *progress, double now);
