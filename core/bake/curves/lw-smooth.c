#include "bake/curves/lw-smooth.h"

#include <math.h>

#include "bake/curves/lw-mix.h"

/* A fixed width lets the compiler work on several frames at once. */
#define LANES 8

static float *
make_kernel (double sigma, gsize radius)
{
  float *kernel = g_new (float, 2 * radius + 1);
  double total = 0;

  for (gsize i = 0; i <= 2 * radius; i++)
    total += kernel[i] = exp (-0.5 * pow (((double) i - radius) / sigma, 2));
  for (gsize i = 0; i <= 2 * radius; i++)
    kernel[i] /= total;

  return kernel;
}

void
lw_smooth_values (float *values, gsize n_values, double sigma)
{
  gsize radius = ceil (3 * sigma);
  gsize n_padded = n_values + 2 * radius + LANES;
  g_autofree float *kernel = NULL;
  g_autofree float *padded = NULL;

  if (sigma < 0.01 || n_values == 0)
    return;

  kernel = make_kernel (sigma, radius);
  padded = g_new0 (float, n_padded);
  for (gsize i = 0; i < n_padded; i++)
    padded[i] = values[MIN (MAX (i, radius) - radius, n_values - 1)];

  for (gsize first = 0; first < n_values; first += LANES)
    {
      float sums[LANES] = { 0 };

      for (gsize tap = 0; tap <= 2 * radius; tap++)
        for (gsize lane = 0; lane < LANES; lane++)
          sums[lane] += kernel[tap] * padded[first + tap + lane];
      memcpy (values + first, sums, MIN (LANES, n_values - first) * sizeof *sums);
    }
}

LwChannel *
lw_smooth (const LwChannel *channel, double sigma, GBytes *frames)
{
  g_autoptr (LwChannel) sampled = channel->keying != LW_KEYS_SAMPLED
                                    ? lw_mix_resample (channel, frames)
                                    : lw_channel_ref (channel);
  float *values = g_memdup2 (sampled->values, sampled->n_keys * sizeof (float));

  lw_smooth_values (values, sampled->n_keys, sigma);
  return lw_channel_new_with_values (sampled, values);
}
