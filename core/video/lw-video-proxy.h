#pragma once

#include "video/lw-video-file.h"

/* Pixels along the longer side of a frame. */
#define LW_VIDEO_PROXY_SIZE 640
#define LW_VIDEO_PROXY_MAX_BYTES ((goffset) 4 << 30)

/* A video as small JPEGs, upright and in square pixels, any of which can be shown at once. They are
 * kept in a file with no name. One thread fills it while others read what has arrived. */
typedef struct LwVideoProxy LwVideoProxy;

LwVideoProxy *lw_video_proxy_new (goffset max_bytes);
LwVideoProxy *lw_video_proxy_ref (LwVideoProxy *self);
void lw_video_proxy_unref (LwVideoProxy *self);

/* Decodes all of @path, which is as @file says. The frames that came before a failure stay. */
gboolean lw_video_proxy_fill (LwVideoProxy *self,
                              const char *path,
                              const LwVideoFile *file,
                              GCancellable *cancellable,
                              GError **error);

/* The width of a frame over its height; 0 until there is one. */
double lw_video_proxy_get_aspect (LwVideoProxy *self);

/* The frame that a player shows at @time, on the clock of the file's sound. The first and the last
 * hold beyond the ends. Returns -1 if that frame has not arrived. */
int lw_video_proxy_find_frame (LwVideoProxy *self, double time);

/* The JPEG of a frame that was found, or %NULL if the disk fails. */
GBytes *lw_video_proxy_read_frame (LwVideoProxy *self, int index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwVideoProxy, lw_video_proxy_unref)
