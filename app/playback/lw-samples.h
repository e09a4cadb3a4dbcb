#pragma once

#include <math.h>

#include "audio/lw-sound.h"

/* @position counts from the clip's start. Silence lies before and after the sound. */
static inline double
lw_samples_get (const LwSound *sound, gint64 position)
{
  gint64 index = position - sound->lead;

  return index >= 0 && (guint64) index < sound->n_samples ? sound->samples[index] : 0;
}

/* The sample itself at a whole @position, and a Catmull-Rom spline in between. */
static inline double
lw_samples_interpolate (const LwSound *sound, double position)
{
  gint64 index = (gint64) floor (position);
  double t = position - (double) index;
  double a = lw_samples_get (sound, index - 1);
  double b = lw_samples_get (sound, index);
  double c = lw_samples_get (sound, index + 1);
  double d = lw_samples_get (sound, index + 2);

  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}
