#include "audio/lw-correlate.h"

#include "audio/lw-fft.h"

double *
lw_correlate (const double *a, gsize n_a, const double *b, gsize n_b)
{
  gsize n_lags = n_a + n_b - 1;
  g_autoptr (LwFft) fft = lw_fft_new (n_lags + 1, 1);
  double *sums = g_new (double, n_lags);

  /* One complex FFT serves both real signals. With x as @a reversed and y as @b, the imaginary part
   * of x + iy convolved with itself is twice the cross-correlation. */
  for (gsize i = 0; i < n_a; i++)
    fft->real[i] = a[n_a - 1 - i];
  for (gsize i = 0; i < n_b; i++)
    fft->imaginary[i] = b[i];

  lw_fft_forward (fft);
  for (gsize i = 0; i < fft->size; i++)
    {
      double x = fft->real[i], y = fft->imaginary[i];

      fft->real[i] = x * x - y * y;
      fft->imaginary[i] = 2 * x * y;
    }
  lw_fft_inverse (fft);

  for (gsize i = 0; i < n_lags; i++)
    sums[i] = fft->imaginary[i] / (2 * (double) fft->size);

  return sums;
}
