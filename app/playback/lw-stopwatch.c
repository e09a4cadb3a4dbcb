#include "playback/lw-stopwatch.h"

void
lw_stopwatch_start (LwStopwatch *self, guint run, double now)
{
  *self = (LwStopwatch){ .run = run, .read_at = now };
}

double
lw_stopwatch_read (LwStopwatch *self, const LwProgress *progress, double now)
{
  if (progress == NULL)
    self->elapsed += now - self->read_at;
  else if (progress->run == self->run)
    self->elapsed = MAX (self->elapsed, MIN (now - progress->origin, progress->rendered));

  self->read_at = now;

  return self->elapsed;
}
