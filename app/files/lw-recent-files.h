#pragma once

#include <glib-object.h>

/* The files that were last opened or saved, listed in the user's state folder.
 *
 * Signal: "changed" (). */
#define LW_TYPE_RECENT_FILES (lw_recent_files_get_type ())
G_DECLARE_FINAL_TYPE (LwRecentFiles, lw_recent_files, LW, RECENT_FILES, GObject)

LwRecentFiles *lw_recent_files_new (void);

/* The paths of those that still exist, the latest first. */
char **lw_recent_files_dup_paths (LwRecentFiles *self);
void lw_recent_files_add (LwRecentFiles *self, const char *path);
