#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-open-episode.h"

/* The lines of an episode that match a search, in the script's order or worst first, as a
 * GtkSelectionModel whose selection is the active line. A line that changes stays where it is
 * until the search or the order is set again, so nothing moves under the user's hands. */
#define LW_TYPE_LINE_ORDER (lw_line_order_get_type ())
G_DECLARE_FINAL_TYPE (LwLineOrder, lw_line_order, LW, LINE_ORDER, GObject)

LwLineOrder *lw_line_order_new (LwOpenEpisode *episode);

/* Each word of @search must be in the id, the speaker or the text, in any letter case. */
void lw_line_order_set_search (LwLineOrder *self, const char *search);
void lw_line_order_sort (LwLineOrder *self, gboolean is_worst_first);

/* Where the active line is, or %GTK_INVALID_LIST_POSITION. */
guint lw_line_order_get_position (LwLineOrder *self);

/* The line @offset rows from the active one, or the first if that is not listed. Nullable. */
LwOpenLine *lw_line_order_get_neighbour (LwLineOrder *self, int offset);
