#pragma once

#include <glib.h>

/* A video of ours is often named like its source, and must not pass for the recording of that. So
 * its picture stream has this handler's name, which lies near the start of every kind of file. */
#define LW_RENDER_MARK "Lipwright-render"

gboolean lw_render_mark_is_in (const char *path);
