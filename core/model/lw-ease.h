#pragma once

#include <glib.h>

/* Smoothstep: rises from 0 to 1 with @x, and is level outside that. Two opposite fades add up to 1.
 */
static inline double
lw_ease (double x)
{
  x = CLAMP (x, 0, 1);

  return x * x * (3 - 2 * x);
}
