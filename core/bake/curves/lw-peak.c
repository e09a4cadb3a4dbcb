#include "bake/curves/lw-peak.h"

#include <math.h>

int
lw_peak_get_sign (LwSamples samples, gsize key, double reach)
{
  const float *values = samples.values;
  gsize first = key, last = key;

  while (first > 0 && values[first - 1] == values[key]
         && samples.times[key] - samples.times[first] < reach)
    first--;
  if (first == 0 || values[first - 1] == values[key])
    return 0;

  while (last + 1 < samples.n_keys && values[last + 1] == values[key]
         && samples.times[last] - samples.times[key] < reach)
    last++;
  if (last + 1 == samples.n_keys || key != (first + last) / 2)
    return 0;

  if (values[first - 1] < values[key])
    return values[last + 1] < values[key] ? 1 : 0;

  return values[last + 1] > values[key] ? -1 : 0;
}

gsize
lw_peak_find_foot (LwSamples samples, gsize key, int sign, double reach)
{
  gssize step = reach < 0 ? -1 : 1;
  gsize foot = key;
  float deepest = 0;

  for (gssize i = (gssize) key + step; i >= 0 && i < (gssize) samples.n_keys; i += step)
    {
      float depth = sign * (samples.values[key] - samples.values[i]);

      if (depth < 0 || fabs (samples.times[i] - samples.times[key]) > fabs (reach) + LW_SAME_TIME)
        break;
      if (depth > deepest)
        {
          deepest = depth;
          foot = i;
        }
    }

  return foot;
}

double
lw_peak_measure_side (LwSamples samples, gsize key, gsize foot, double level)
{
  for (gsize near = key, far; near != foot; near = far)
    {
      double from, to;

      far = foot < key ? near - 1 : near + 1;
      from = samples.values[near] - level;
      to = samples.values[far] - level;
      if (from * to <= 0 && from != to)
        return fabs (samples.times[near] - samples.times[key]
                     + (samples.times[far] - samples.times[near]) * from / (from - to));
    }

  return INFINITY;
}
