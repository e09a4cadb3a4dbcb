#include "audio/lw-correlate.h"

#include <complex.h>

/* A radix-2 FFT by decimation in frequency, and its inverse by decimation in time. The spectrum
 * between them is in bit-reversed order, which does not matter to a product of spectra. Every
 * @stride-th of @twiddles is a twiddle factor for @size. */

static void
fft (double complex *values, gsize size, const double complex *twiddles, gsize stride)
{
  gsize half = size / 2;

  for (gsize i = 0; i < half; i++)
    {
      double complex difference = values[i] - values[half + i];

      values[i] += values[half + i];
      values[half + i] = difference * twiddles[i * stride];
    }

  for (gsize start = 0; half > 1 && start < size; start += half)
    fft (values + start, half, twiddles, 2 * stride);
}

static void
inverse_fft (double complex *values, gsize size, const double complex *twiddles, gsize stride)
{
  gsize half = size / 2;

  for (gsize start = 0; half > 1 && start < size; start += half)
    inverse_fft (values + start, half, twiddles, 2 * stride);

  for (gsize i = 0; i < half; i++)
    {
      double complex twiddled = values[half + i] * conj (twiddles[i * stride]);

      values[half + i] = values[i] - twiddled;
      values[i] += twiddled;
    }
}

double *
lw_correlate (const double *a, gsize n_a, const double *b, gsize n_b)
{
  gsize n_lags = n_a + n_b - 1;
  gsize size = (gsize) 1 << g_bit_storage (n_lags);
  g_autofree double complex *twiddles = g_new (double complex, size / 2);
  g_autofree double complex *both = g_new0 (double complex, size);
  double *sums = g_new (double, n_lags);

  for (gsize i = 0; i < size / 2; i++)
    twiddles[i] = cexp (-2 * G_PI * I * (double) i / (double) size);

  /* One complex FFT serves both real signals. With x as @a reversed and y as @b, the imaginary part
   * of x + iy convolved with itself is twice the cross-correlation. */
  for (gsize i = 0; i < n_a; i++)
    both[i] = a[n_a - 1 - i];
  for (gsize i = 0; i < n_b; i++)
    both[i] += I * b[i];

  fft (both, size, twiddles, 1);
  for (gsize i = 0; i < size; i++)
    both[i] *= both[i];
  inverse_fft (both, size, twiddles, 1);

  for (gsize i = 0; i < n_lags; i++)
    sums[i] = cimag (both[i]) / (2 * (double) size);

  return sums;
}
