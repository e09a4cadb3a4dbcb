#pragma once

#include <gio/gio.h>

/* Notices when any of a great many files changes, comes or goes, by watching only their folders.
 *
 * Signal: "changed" (paths), a set of those that have, once they have been quiet for a moment. */
#define LW_TYPE_FOLDER_WATCH (lw_folder_watch_get_type ())
G_DECLARE_FINAL_TYPE (LwFolderWatch, lw_folder_watch, LW, FOLDER_WATCH, GObject)

LwFolderWatch *lw_folder_watch_new (void);

/* @path is absolute, or else %NULL, which adds nothing. */
void lw_folder_watch_add (LwFolderWatch *self, const char *path);
