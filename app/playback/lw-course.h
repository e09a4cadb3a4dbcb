#pragma once

#include <glib.h>

/* The way that playing takes through a sound. The mixer and the playhead both follow it, so they
 * cannot disagree. Everything counts samples of the sound, which keeps loops exact. */
typedef struct
{
  double start; /* the position once @since has elapsed */
  double since; /* not 0 when the course was changed on the way */
  double speed;
  double end;
  double loop_start;
  double loop_end; /* 0 for no loop */
} LwCourse;

static inline gboolean
lw_course_is_loop (const LwCourse *self)
{
  return self->loop_end > self->loop_start;
}

/* Where playing is after @elapsed, which counts samples at full speed. Never past the end. */
double lw_course_get_position (const LwCourse *self, double elapsed);
