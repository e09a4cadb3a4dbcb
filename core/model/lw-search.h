#pragma once

#include <glib.h>

/* Binary search of @n_items items of @item_size bytes, each with a time at @offset, in rising
 * order. Returns the index of the first whose time is after @time, or @n_items. */
static inline gsize
lw_search_after (gconstpointer items, gsize n_items, gsize item_size, gsize offset, double time)
{
  gsize low = 0;
  gsize high = n_items;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;
      gconstpointer item = (const char *) items + middle * item_size + offset;

      if (*(const double *) item <= time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

/* The same in a GArray of @Type, by its @member. */
#define LW_ARRAY_SEARCH_AFTER(array, Type, member, time)                                           \
  lw_search_after ((array)->data, (array)->len, sizeof (Type), offsetof (Type, member), (time))
