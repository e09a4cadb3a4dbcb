#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-reference-video.h"

/* Shows one frame of a reference video, or says why it cannot. */
#define LW_TYPE_VIDEO_PANE (lw_video_pane_get_type ())
G_DECLARE_FINAL_TYPE (LwVideoPane, lw_video_pane, LW, VIDEO_PANE, GtkWidget)

/* Shows @video at the clip's @time. */
void lw_video_pane_show (LwVideoPane *self, LwReferenceVideo *video, double time);

/* The index of the frame on show, or -1. */
int lw_video_pane_get_frame (LwVideoPane *self);
