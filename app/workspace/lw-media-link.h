#pragma once

#include "workspace/lw-media.h"

/* Keeps one linked file loaded: on another thread, and again whenever it changes on disk. While it
 * is gone, what was read of it stays.
 *
 * Signals:
 *   "changed" ()      the media, the problem, or whether it is loading
 *   "reloaded" ()     after "changed", if that is because the file was written over
 *   "failed" (cause)  the first reading of a path did */
#define LW_TYPE_MEDIA_LINK (lw_media_link_get_type ())
G_DECLARE_FINAL_TYPE (LwMediaLink, lw_media_link, LW, MEDIA_LINK, GObject)

LwMediaLink *lw_media_link_new (LwMediaKind kind);

/* Both are nullable. @loaded spares the reading, if it is of that path. */
void lw_media_link_set_path (LwMediaLink *self, const char *path, const LwMedia *loaded);

/* These two are nullable. */
const LwMedia *lw_media_link_get_media (LwMediaLink *self);
const char *lw_media_link_get_problem (LwMediaLink *self);

gboolean lw_media_link_is_loading (LwMediaLink *self);
void lw_media_link_cancel (LwMediaLink *self);
