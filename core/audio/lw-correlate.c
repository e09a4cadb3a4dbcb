#include "audio/lw-correlate.h"

#include <complex.h>

/* These two transforms leave the spectrum in bit-reversed order and take it so, which a product of
 * spectra does not mind. @turns are the roots of unity, of which every @stride-th is for @size. */

static void
transform (double complex *values, gsize size, const double complex *turns, gsize stride)
{
  gsize half = size / 2;

  for (gsize i = 0; i < half; i++)
    {
      double complex difference = values[i] - values[half + i];

      values[i] += values[half + i];
      values[half + i] = difference * turns[i * stride];
    }

  for (gsize start = 0; half > 1 && start < size; start += half)
    transform (values + start, half, turns, 2 * stride);
}

static void
transform_back (double complex *values, gsize size, const double complex *turns, gsize stride)
{
  gsize half = size / 2;

  for (gsize start = 0; half > 1 && start < size; start += half)
    transform_back (values + start, half, turns, 2 * stride);

  for (gsize i = 0; i < half; i++)
    {
      double complex turned = values[half + i] * conj (turns[i * stride]);

      values[half + i] = values[i] - turned;
      values[i] += turned;
    }
}

double *
lw_correlate (const double *a, gsize n_a, const double *b, gsize n_b)
{
  gsize n_lags = n_a + n_b - 1;
  gsize size = (gsize) 1 << g_bit_storage (n_lags);
  g_autofree double complex *turns = g_new (double complex, size / 2);
  g_autofree double complex *both = g_new0 (double complex, size);
  double *sums = g_new (double, n_lags);

  for (gsize i = 0; i < size / 2; i++)
    turns[i] = cexp (-2 * G_PI * I * (double) i / (double) size);

  /* With @a reversed, convolving x + iy with itself leaves twice the answer as the imaginary part.
   */
  for (gsize i = 0; i < n_a; i++)
    both[i] = a[n_a - 1 - i];
  for (gsize i = 0; i < n_b; i++)
    both[i] += I * b[i];

  transform (both, size, turns, 1);
  for (gsize i = 0; i < size; i++)
    both[i] *= both[i];
  transform_back (both, size, turns, 1);

  for (gsize i = 0; i < n_lags; i++)
    sums[i] = cimag (both[i]) / (2 * (double) size);

  return sums;
}
