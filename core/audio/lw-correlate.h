#pragma once

#include <glib.h>

/* Cross-correlation by FFT: the sum of a[i] × b[i + lag] for each lag from 1 − @n_a to @n_b − 1.
 * Neither may be empty. */
double *lw_correlate (const double *a, gsize n_a, const double *b, gsize n_b);
