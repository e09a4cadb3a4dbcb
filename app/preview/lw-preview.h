#pragma once

#include <gtk/gtk.h>

#include "model/lw-arkit.h"

/* Shows the built-in face in a pose, or one of the user's drawings. */
#define LW_TYPE_PREVIEW (lw_preview_get_type ())
G_DECLARE_FINAL_TYPE (LwPreview, lw_preview, LW, PREVIEW, GtkWidget)

void lw_preview_set_pose (LwPreview *self, const LwPose *pose);
const LwPose *lw_preview_get_pose (LwPreview *self);

/* A %NULL @drawing brings the face back. */
void lw_preview_set_drawing (LwPreview *self, GdkTexture *drawing);
GdkTexture *lw_preview_get_drawing (LwPreview *self);

/* Plain, nullable @text along the bottom edge. */
void lw_preview_set_caption (LwPreview *self, const char *text);
