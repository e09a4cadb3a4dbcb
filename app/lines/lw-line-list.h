#pragma once

#include <adwaita.h>

#include "lines/lw-line-order.h"

/* One episode's lines, with their search, their problems and the progress of work on them. Its
 * buttons activate the window's actions. */
#define LW_TYPE_LINE_LIST (lw_line_list_get_type ())
G_DECLARE_FINAL_TYPE (LwLineList, lw_line_list, LW, LINE_LIST, GtkBox)

LwLineList *lw_line_list_new (LwOpenEpisode *episode);
LwLineOrder *lw_line_list_get_order (LwLineList *self);

void lw_line_list_begin_search (LwLineList *self);
void lw_line_list_show_problems (LwLineList *self);

/* Sorting worst first also goes to the worst line. */
void lw_line_list_sort (LwLineList *self, gboolean is_worst_first);

/* Whether the user is among its rows or in its search, where a new page must leave the focus. */
gboolean lw_line_list_keeps_focus (LwLineList *self);
