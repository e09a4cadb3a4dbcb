#pragma once

#include <glib.h>

/* A radix-2 FFT of several complex signals at once. They are interleaved, so that the processor can
 * work on them side by side: element i of signal j is at i × @n_signals + j. */
typedef struct
{
  gsize size; /* a power of two */
  gsize n_signals;
  double *real;
  double *imaginary;
  double *cosines; /* the twiddle factors */
  double *sines;
} LwFft;

/* The signals are all zero, and at least @min_size long. */
LwFft *lw_fft_new (gsize min_size, gsize n_signals);
void lw_fft_free (LwFft *self);

/* In place. The spectra are in bit-reversed order, and the inverse is @size times too large. */
void lw_fft_forward (LwFft *self);
void lw_fft_inverse (LwFft *self);

/* The element of a spectrum that holds the frequency of @bin cycles. */
gsize lw_fft_find_bin (const LwFft *self, gsize bin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFft, lw_fft_free)
