#pragma once

#include "model/lw-time.h"

/* Each public type is an opaque name for the internal one, so lending a part costs nothing. This
 * header is not installed. */

static inline double
lw_api_split_rate (LwRate rate, int *numerator, int *denominator)
{
  if (numerator != NULL)
    *numerator = rate.numerator;
  if (denominator != NULL)
    *denominator = rate.denominator;

  return lw_rate_get_fps (rate);
}

static inline gconstpointer
lw_api_get_item (const GPtrArray *items, guint index)
{
  g_return_val_if_fail (index < items->len, NULL);

  return items->pdata[index];
}
