#pragma once

#include <gtk/gtk.h>

#include "bake/rig/lw-character-match.h"
#include "character/lw-figure.h"
#include "model/lw-arkit.h"

/* Shows a figure's face. A drag or Alt and an arrow orbit, the wheel zooms, and a double click or
 * Escape goes back to the front.
 *
 * Signal: "failed" (cause), if OpenGL cannot be used. */
#define LW_TYPE_FIGURE_VIEW (lw_figure_view_get_type ())
G_DECLARE_FINAL_TYPE (LwFigureView, lw_figure_view, LW, FIGURE_VIEW, GtkGLArea)

LwFigureView *lw_figure_view_new (LwFigure *figure);
LwFigure *lw_figure_view_get_figure (LwFigureView *self);

/* The morphs come from @match at @time, and the head's turn from @pose. */
void lw_figure_view_set_pose (LwFigureView *self,
                              const LwCharacterMatch *match,
                              double time,
                              const LwPose *pose);
