#include "playback/lw-playback-range.h"

#include <math.h>

double
lw_playback_range_get_position (const LwPlaybackRange *self, double elapsed)
{
  double position = self->start + MAX (elapsed - self->since, 0) * self->speed;

  if (lw_playback_range_is_loop (self) && position >= self->loop_end)
    return self->loop_start + fmod (position - self->loop_end, self->loop_end - self->loop_start);

  return MIN (position, self->end);
}
