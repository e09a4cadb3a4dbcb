#pragma once

#include <gtk/gtk.h>

#include "model/lw-arkit.h"
#include "render/lw-stage.h"

/* Shows one speaker: the built-in face in a pose, or one of the user's drawings on its head.
 *
 * Signals:
 *   "mouth-dragged" (x, y, scale)  the user would have the drawings at that LwMouthPlace
 *   "mouth-dropped" () */
#define LW_TYPE_FIGURE_VIEW (lw_figure_view_get_type ())
G_DECLARE_FINAL_TYPE (LwFigureView, lw_figure_view, LW, FIGURE_VIEW, GtkWidget)

/* The index of the voice, which gives the built-in face its colours. */
void lw_figure_view_set_speaker (LwFigureView *self, guint speaker);

/* It shows no face until it has a pose. */
void lw_figure_view_set_pose (LwFigureView *self, const LwPose *pose);
const LwPose *lw_figure_view_get_pose (LwFigureView *self);

/* @drawing is one of @mouths. With both %NULL the face is back. */
void
lw_figure_view_set_drawing (LwFigureView *self, const LwMouthSet *mouths, const LwDrawing *drawing);
const LwDrawing *lw_figure_view_get_drawing (LwFigureView *self);
void lw_figure_view_set_place (LwFigureView *self, LwMouthPlace place);

/* Where the drawing is in the widget. There must be one. */
LwBox lw_figure_view_get_mouth_box (LwFigureView *self);

/* A nullable widget that takes the place of both while it is visible. */
void lw_figure_view_set_stand_in (LwFigureView *self, GtkWidget *stand_in);
GtkWidget *lw_figure_view_get_stand_in (LwFigureView *self);

/* The first that has a text is shown. */
typedef enum
{
  LW_CAPTION_CHARACTER,
  LW_CAPTION_MOUTHS,
  LW_N_CAPTIONS,
} LwCaption;

/* Plain, nullable @text along the bottom edge. */
void lw_figure_view_set_caption (LwFigureView *self, LwCaption about, const char *text);
