#pragma once

#include "preview/lw-figure-view.h"

/* The stage: one or more figures side by side, with a name beneath each if there are several.
 *
 * Signal: "chosen" (index), when a figure that is not the active one is clicked. */
#define LW_TYPE_PREVIEW (lw_preview_get_type ())
G_DECLARE_FINAL_TYPE (LwPreview, lw_preview, LW, PREVIEW, GtkWidget)

/* One figure for each of the @count plain @names, from 1 to LW_MAX_ON_STAGE. Those at the left
 * stay as they are. */
void lw_preview_set_names (LwPreview *self, const char *const *names, guint count, guint active);
guint lw_preview_count_figures (LwPreview *self);
LwFigureView *lw_preview_get_figure (LwPreview *self, guint index);

/* These two are of the active figure. */
LwFigureView *lw_preview_get_active (LwPreview *self);
const LwPose *lw_preview_get_pose (LwPreview *self);
