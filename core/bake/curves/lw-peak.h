#pragma once

#include "model/lw-channel.h"

/* Finds the frames on which a curve turns, and how far they stand out (their prominence). */

typedef struct
{
  const double *times;
  const float *values;
  gsize n_keys;
} LwSamples;

#define LW_SAMPLES(channel) ((LwSamples){ (channel)->times, (channel)->values, (channel)->n_keys })

/* 1 if @key is a peak, -1 if it is a valley, and otherwise 0. Of a level top, only the middle key
 * counts, and only if both ends are within @reach seconds of it. */
int lw_peak_get_sign (LwSamples samples, gsize key, double reach);

/* The key that lies furthest below the peak (or above the valley) of that @sign at @key, within
 * @reach seconds and before the curve passes it. A negative @reach looks back. */
gsize lw_peak_find_foot (LwSamples samples, gsize key, int sign, double reach);

/* The seconds from @key until the curve crosses @level on its way to @foot, or INFINITY. */
double lw_peak_measure_side (LwSamples samples, gsize key, gsize foot, double level);
