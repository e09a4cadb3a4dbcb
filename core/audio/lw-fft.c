#include "audio/lw-fft.h"

#include "audio/lw-simd.h"

#include <math.h>

LwFft *
lw_fft_new (gsize min_size, gsize n_signals)
{
  LwFft *self = g_new (LwFft, 1);

  self->size = (gsize) 1 << g_bit_storage (MAX (min_size, 2) - 1);
  self->n_signals = n_signals;
  self->real = g_new0 (double, self->size *n_signals);
  self->imaginary = g_new0 (double, self->size *n_signals);
  self->cosines = g_new (double, self->size / 2);
  self->sines = g_new (double, self->size / 2);

  for (gsize i = 0; i < self->size / 2; i++)
    {
      double angle = -2 * G_PI * (double) i / (double) self->size;

      self->cosines[i] = cos (angle);
      self->sines[i] = sin (angle);
    }

  return self;
}

void
lw_fft_free (LwFft *self)
{
  g_free (self->real);
  g_free (self->imaginary);
  g_free (self->cosines);
  g_free (self->sines);
  g_free (self);
}

/* Decimation in frequency, of the 2 × @half elements at @real and @imaginary. */
LW_SIMD static void
split (const LwFft *self, double *restrict real, double *restrict imaginary, gsize half)
{
  gsize n = self->n_signals, far = half * n, stride = self->size / 2 / half;

  for (gsize i = 0; i < half; i++)
    {
      double cosine = self->cosines[i * stride], sine = self->sines[i * stride];

      for (gsize j = i * n; j < (i + 1) * n; j++)
        {
          double x = real[j] - real[far + j], y = imaginary[j] - imaginary[far + j];

          real[j] += real[far + j];
          imaginary[j] += imaginary[far + j];
          real[far + j] = x * cosine - y * sine;
          imaginary[far + j] = x * sine + y * cosine;
        }
    }

  for (gsize start = 0; half > 1 && start <= far; start += far)
    split (self, real + start, imaginary + start, half / 2);
}

/* Decimation in time, which undoes split(). */
static void
join (const LwFft *self, double *restrict real, double *restrict imaginary, gsize half)
{
  gsize n = self->n_signals, far = half * n, stride = self->size / 2 / half;

  for (gsize start = 0; half > 1 && start <= far; start += far)
    join (self, real + start, imaginary + start, half / 2);

  for (gsize i = 0; i < half; i++)
    {
      double cosine = self->cosines[i * stride], sine = self->sines[i * stride];

      for (gsize j = i * n; j < (i + 1) * n; j++)
        {
          double x = real[far + j] * cosine + imaginary[far + j] * sine;
          double y = imaginary[far + j] * cosine - real[far + j] * sine;

          real[far + j] = real[j] - x;
          imaginary[far + j] = imaginary[j] - y;
          real[j] += x;
          imaginary[j] += y;
        }
    }
}

void
lw_fft_forward (LwFft *self)
{
  split (self, self->real, self->imaginary, self->size / 2);
}

void
lw_fft_inverse (LwFft *self)
{
  join (self, self->real, self->imaginary, self->size / 2);
}

gsize
lw_fft_find_bin (const LwFft *self, gsize bin)
{
  gsize reversed = 0;

  for (gsize bit = 1; bit < self->size; bit *= 2)
    reversed = 2 * reversed + ((bin & bit) != 0);

  return reversed;
}
