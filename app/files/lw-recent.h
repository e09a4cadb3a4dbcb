#pragma once

#include <glib.h>

/* The files that were last opened or saved, listed in the user's state folder. */

/* The paths of those that still exist, the latest first. */
char **lw_recent_dup_paths (void);
void lw_recent_add (const char *path);
