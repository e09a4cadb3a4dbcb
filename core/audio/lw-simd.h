#pragma once

#include <glib.h>

/* Builds a function a second time with AVX2, for processors that have it. Both must give the same
 * bits, which they do for integers, and for floats that are neither fused nor reordered. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define LW_SIMD __attribute__ ((target_clones ("avx2", "default")))
#else
#define LW_SIMD
#endif
