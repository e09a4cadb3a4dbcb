#pragma once

#include "bake/curves/lw-reduce.h"
#include "model/lw-settings.h"

/* How far thinning may move each kind of curve. */
typedef struct
{
  double weight;
  double degrees;
  gboolean thins_keys; /* those that came in as keys, and not only frames */
  LwTimePrecision precision;
} LwThinning;

LwThinning lw_thinning_from_recipe (const LwSettings *recipe, LwTimePrecision precision);

/* Thins @channels in place, and returns the most that a weight moved. */
double lw_thin (GPtrArray *channels, const LwThinning *thinning);
