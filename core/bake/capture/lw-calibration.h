#pragma once

#include "model/lw-channel.h"

/* The face at rest and each shape's range, as a whole take shows them. */

/* A curve of one key for each captured weight and angle of @curves: a neutral pose. */
GPtrArray *lw_calibration_find_neutral (const GPtrArray *curves);

/* What lies above @rest is multiplied by @gain. */
typedef struct
{
  float rest;
  float gain;
} LwShapeRange;

/* One for each of @curves. Free the array. */
LwShapeRange *lw_calibration_find_ranges (const GPtrArray *curves);

/* @channels are those curves, or parts of them. */
void lw_calibration_apply_ranges (const LwShapeRange *ranges, GPtrArray *channels);
