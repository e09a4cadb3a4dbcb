#pragma once

#include <glib.h>

/* Does what g_file_get_contents() does, in a fraction of its time if the file is large. */
gboolean lw_read_file (const char *path, char **contents, gsize *length, GError **error);
