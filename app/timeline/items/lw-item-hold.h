#pragma once

#include "timeline/items/lw-item-selection.h"

/* What a press on a lane of items took hold of. It starts zeroed. */
typedef struct
{
  LwPointer pointer;
  LwItemSelection *selection;
  LwDocument *document; /* as it was then */
  GPtrArray *selected;
  gconstpointer item; /* the one of those under the pointer; %NULL if nothing is held */
} LwItemHold;

/* Selects the item at @index as the pointer's modifiers say; with none, by itself if @is_alone. */
void lw_item_hold_take (LwItemHold *self,
                        LwItemSelection *selection,
                        const LwPointer *pointer,
                        guint index,
                        gboolean is_alone);
void lw_item_hold_clear (LwItemHold *self);

/* Whether it can still be dragged: an undo or another file may have come in between. */
gboolean lw_item_hold_is_current (const LwItemHold *self);

/* Where the pointer puts an edge that was at @time. */
double lw_item_hold_get_edge (const LwItemHold *self, const LwPointer *pointer, double time);

/* Puts @dragged in the place of the held items, or those back if it is %NULL, and scrubs to @edge.
 */
void
lw_item_hold_put (const LwItemHold *self, const GPtrArray *dragged, const char *label, double edge);

/* Whether the press, now released, was a click with no modifier. */
gboolean lw_item_hold_is_click (const LwItemHold *self, gboolean was_dragged);
