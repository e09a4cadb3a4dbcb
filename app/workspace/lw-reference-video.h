#pragma once

#include "model/lw-document.h"
#include "video/lw-video-proxy.h"

/* The video that goes with a document: the one that it links, else its sound's own pictures, else
 * the one beside its capture. Its proxy is made on another thread, and again if the file changes.
 *
 * Signal: "changed" (), when there may be other frames, or another problem. */
#define LW_TYPE_REFERENCE_VIDEO (lw_reference_video_get_type ())
G_DECLARE_FINAL_TYPE (LwReferenceVideo, lw_reference_video, LW, REFERENCE_VIDEO, GObject)

LwReferenceVideo *lw_reference_video_new (void);

/* Cheap unless @document has another video. */
void lw_reference_video_follow (LwReferenceVideo *self, const LwDocument *document);

/* Gives up a proxy that is not finished, until the next document is followed. */
void lw_reference_video_pause (LwReferenceVideo *self);

gboolean lw_reference_video_is_loading (LwReferenceVideo *self);

/* These two are nullable. */
LwVideoProxy *lw_reference_video_get_proxy (LwReferenceVideo *self);
const char *lw_reference_video_get_problem (LwReferenceVideo *self);

/* The proxy's frame at the clip's @time, or -1. */
int lw_reference_video_find_frame (LwReferenceVideo *self, double time);
