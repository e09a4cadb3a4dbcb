#include "model/lw-ranges.h"
#include "model/lw-search.h"

LwRanges *
lw_ranges_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LwRange));
}

guint
lw_ranges_search (const LwRanges *self, double time)
{
  return LW_ARRAY_SEARCH_AFTER (self, LwRange, end, time);
}

/* Takes out every range that touches @range, and widens @range to what they covered. Returns
 * where they were. */
static guint
take_out (LwRanges *self, LwRange *range)
{
  guint first = lw_ranges_search (self, range->start - LW_SAME_TIME);
  guint end = first;

  while (end < self->len && lw_ranges_get (self, end).start <= range->end + LW_SAME_TIME)
    end++;

  if (end > first)
    {
      range->start = MIN (range->start, lw_ranges_get (self, first).start);
      range->end = MAX (range->end, lw_ranges_get (self, end - 1).end);
      g_array_remove_range (self, first, end - first);
    }

  return first;
}

static void
insert (LwRanges *self, guint index, LwRange range)
{
  range.start = MAX (range.start, 0);
  if (range.end - range.start > LW_SAME_TIME)
    g_array_insert_val (self, index, range);
}

void
lw_ranges_add (LwRanges *self, LwRange range)
{
  guint index = take_out (self, &range);

  insert (self, index, range);
}

void
lw_ranges_remove (LwRanges *self, LwRange range)
{
  LwRange covered = range;
  guint index;

  if (range.end - range.start <= LW_SAME_TIME)
    return;

  index = take_out (self, &covered);
  insert (self, index, (LwRange){ range.end, covered.end });
  insert (self, index, (LwRange){ covered.start, range.start });
}

gboolean
lw_ranges_contain (const LwRanges *self, double time)
{
  guint index = lw_ranges_search (self, time);

  return index < self->len && lw_ranges_get (self, index).start <= time;
}
