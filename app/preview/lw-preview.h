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

/* A nullable widget that takes the place of both while it is visible. */
void lw_preview_set_stand_in (LwPreview *self, GtkWidget *stand_in);
GtkWidget *lw_preview_get_stand_in (LwPreview *self);

/* The first that has a text is shown. */
typedef enum
{
  LW_CAPTION_CHARACTER,
  LW_CAPTION_MOUTHS,
  LW_N_CAPTIONS,
} LwCaption;

/* Plain, nullable @text along the bottom edge. */
void lw_preview_set_caption (LwPreview *self, LwCaption about, const char *text);
