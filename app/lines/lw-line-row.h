#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-open-line.h"

/* One line in the list: its status, id, speaker and confidence, over its text and length. */
#define LW_TYPE_LINE_ROW (lw_line_row_get_type ())
G_DECLARE_FINAL_TYPE (LwLineRow, lw_line_row, LW, LINE_ROW, GtkBox)

/* For a list of LwOpenLine. */
GtkListItemFactory *lw_line_row_new_factory (void);
