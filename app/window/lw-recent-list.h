#pragma once

#include <gtk/gtk.h>

#include "files/lw-recent-files.h"

/* A button for each recent file. */
#define LW_TYPE_RECENT_LIST (lw_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (LwRecentList, lw_recent_list, LW, RECENT_LIST, GtkBox)

/* It keeps the same files in @menu. */
void lw_recent_list_set_files (LwRecentList *self, LwRecentFiles *files, GMenu *menu);
