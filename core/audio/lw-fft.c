#include "audio/lw-fft.h"

#include "audio/lw-simd.h"

#include <math.h>

/* A block of this many elements stays in the processor's cache through all its levels. */
#define CACHED_ELEMENTS 1024

/* In bit-reversed order, so that each block of each level has one factor, found by its number. */
static void
make_twiddle_factors (LwFft *self)
{
  self->cosines[0] = 1;
  self->sines[0] = 0;

  for (gsize n = 1; n < self->size / 2; n *= 2)
    {
      double cosine = cos (-G_PI_2 / (double) n), sine = sin (-G_PI_2 / (double) n);

      for (gsize i = 0; i < n; i++)
        {
          self->cosines[n + i] = self->cosines[i] * cosine - self->sines[i] * sine;
          self->sines[n + i] = self->cosines[i] * sine + self->sines[i] * cosine;
        }
    }
}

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
  make_twiddle_factors (self);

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

/* Cooley and Tukey's butterflies, on @n_blocks blocks of @length from the one numbered @first. */
LW_SIMD static void
split_blocks (const LwFft *self, gsize first, gsize n_blocks, gsize length)
{
  double *restrict real = self->real, *restrict imaginary = self->imaginary;
  gsize far = length / 2 * self->n_signals;

  for (gsize block = first; block < first + n_blocks; block++)
    {
      double cosine = self->cosines[block], sine = self->sines[block];

      for (gsize i = 2 * block * far; i < (2 * block + 1) * far; i++)
        {
          double x = real[far + i] * cosine - imaginary[far + i] * sine;
          double y = real[far + i] * sine + imaginary[far + i] * cosine;

          real[far + i] = real[i] - x;
          imaginary[far + i] = imaginary[i] - y;
          real[i] += x;
          imaginary[i] += y;
        }
    }
}

/* Gentleman and Sande's, which undo them. */
LW_SIMD static void
join_blocks (const LwFft *self, gsize first, gsize n_blocks, gsize length)
{
  double *restrict real = self->real, *restrict imaginary = self->imaginary;
  gsize far = length / 2 * self->n_signals;

  for (gsize block = first; block < first + n_blocks; block++)
    {
      double cosine = self->cosines[block], sine = self->sines[block];

      for (gsize i = 2 * block * far; i < (2 * block + 1) * far; i++)
        {
          double x = real[i] - real[far + i], y = imaginary[i] - imaginary[far + i];

          real[i] += real[far + i];
          imaginary[i] += imaginary[far + i];
          real[far + i] = x * cosine + y * sine;
          imaginary[far + i] = y * cosine - x * sine;
        }
    }
}

static void
split (const LwFft *self, gsize block, gsize length)
{
  if (length <= CACHED_ELEMENTS)
    {
      for (gsize n = 1; n < length; n *= 2)
        split_blocks (self, block * n, n, length / n);
      return;
    }

  split_blocks (self, block, 1, length);
  split (self, 2 * block, length / 2);
  split (self, 2 * block + 1, length / 2);
}

static void
join (const LwFft *self, gsize block, gsize length)
{
  if (length <= CACHED_ELEMENTS)
    {
      for (gsize n = length / 2; n > 0; n /= 2)
        join_blocks (self, block * n, n, length / n);
      return;
    }

  join (self, 2 * block, length / 2);
  join (self, 2 * block + 1, length / 2);
  join_blocks (self, block, 1, length);
}

void
lw_fft_forward (LwFft *self)
{
  split (self, 0, self->size);
}

void
lw_fft_inverse (LwFft *self)
{
  join (self, 0, self->size);
}

gsize
lw_fft_find_bin (const LwFft *self, gsize bin)
{
  gsize reversed = 0;

  for (gsize bit = 1; bit < self->size; bit *= 2)
    reversed = 2 * reversed + ((bin & bit) != 0);

  return reversed;
}
