#pragma once

#include <glib.h>

/* What part of a sound is played, and how. The mixer and the playhead both follow it, so they
 * cannot disagree. Everything counts samples of the sound, which keeps loops exact. */
typedef struct
{
  double start; /* the position once @since has elapsed */
  double since; /* not 0 when the range was changed on the way */
  double speed;
  double end;
  double loop_start;
  double loop_end; /* 0 for no loop */
} LwPlaybackRange;

static inline gboolean
lw_playback_range_is_loop (const LwPlaybackRange *self)
{
  return self->loop_end > self->loop_start;
}

/* Where playing is after @elapsed, which counts samples at full speed. Never past the end. */
double lw_playback_range_get_position (const LwPlaybackRange *self, double elapsed);
