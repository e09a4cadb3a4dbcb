#pragma once

#include <glib.h>

/* Whether the document portal gave out @path on its own, so that the files beside it are hidden. */
gboolean lw_sandbox_shows_alone (const char *path);

/* Whether there may be a file at @path that the sandbox keeps from view. */
gboolean lw_sandbox_may_hide (const char *path);

/* The same for a @path that another program offers, and so is likely to exist. */
gboolean lw_sandbox_may_hide_offered (const char *path);
