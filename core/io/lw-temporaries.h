#pragma once

#include <glib.h>

/* The unfinished files and folders of every thread, so that a signal leaves none behind. */

/* Nothing is abandoned while it is held. */
GMutexLocker *lw_temporaries_lock (void);

/* Both need the lock. @path is borrowed in between. */
void lw_temporaries_add (const char *path);
void lw_temporaries_forget (const char *path);

/* Removes them all, and keeps the lock for good. */
void lw_temporaries_abandon (void);

/* The template of a hidden name in @folder, for g_mkstemp() and g_mkdtemp(). */
char *lw_temporary_dup_template (const char *folder);

/* Deletes a file, or a folder of files. */
void lw_temporary_remove (const char *path);

/* Opens a file in @folder that has no name, and is gone once it is closed. Fails with -1. */
int lw_temporary_open_nameless (const char *folder, GError **error);

/* The same for a large file, which goes in the user's cache since /tmp is often memory. */
int lw_temporary_open_in_cache (GError **error);
