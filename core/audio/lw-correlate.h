#pragma once

#include <glib.h>

/* Returns the sum of a[i] × b[i + lag] for each lag from 1 − @n_a to @n_b − 1, in n log n time.
 * Neither may be empty. */
double *lw_correlate (const double *a, gsize n_a, const double *b, gsize n_b);
