#pragma once

#include <glib.h>

/* Does what g_file_get_contents() does, in a fraction of its time if the file is large. */
gboolean lw_read_file (const char *path, char **contents, gsize *length, GError **error);

/* Gives back the memory of some megabytes of a file's contents from @start, if as many lie before
 * @end; what they held is lost. Returns the @start for the next call. */
const char *lw_release_contents (const char *start, const char *end);
