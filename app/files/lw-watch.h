#pragma once

#include <gio/gio.h>

/* Another program's write is seldom one event. */
#define LW_WATCH_QUIET_MS 300

/* Notices when other programs change some files.
 *
 * Signal: "changed" (), when the list of changed files may have. */
#define LW_TYPE_WATCH (lw_watch_get_type ())
G_DECLARE_FINAL_TYPE (LwWatch, lw_watch, LW, WATCH, GObject)

LwWatch *lw_watch_new (void);

/* A path that was watched before keeps its state. */
void lw_watch_set_paths (LwWatch *self, const char *const *paths);

/* Takes the file as it is now for unchanged. With a %NULL @path, takes them all so. */
void lw_watch_accept (LwWatch *self, const char *path);

/* The paths whose files have changed. One that is gone has nothing to offer, and is left out. */
char **lw_watch_dup_changed (LwWatch *self);
