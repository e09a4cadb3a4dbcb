#pragma once

#include "model/lw-time.h"

/* A set of times from 0 on: an array of LwRange in order, of which no two touch. */
typedef GArray LwRanges;

LwRanges *lw_ranges_new (void);
void lw_ranges_add (LwRanges *self, LwRange range);
void lw_ranges_remove (LwRanges *self, LwRange range);
gboolean lw_ranges_contain (const LwRanges *self, double time);

/* The index of the first range that ends after @time, or the length if none does. */
guint lw_ranges_search (const LwRanges *self, double time);

static inline LwRange
lw_ranges_get (const LwRanges *self, guint index)
{
  return g_array_index (self, LwRange, index);
}

/* From the first time to the last; @self must not be empty. */
static inline LwRange
lw_ranges_get_extent (const LwRanges *self)
{
  return (LwRange){ lw_ranges_get (self, 0).start, lw_ranges_get (self, self->len - 1).end };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRanges, g_array_unref)
