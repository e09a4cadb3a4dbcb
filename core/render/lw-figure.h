#pragma once

#include "model/lw-arkit.h"
#include "render/lw-stage.h"

/* One speaker as the window and a render both paint it: one of the user's drawings on its head, or
 * else the built-in face in a pose. It begins zeroed. */
typedef struct
{
  guint speaker; /* which gives the built-in face its colours */
  LwPose pose;

  LwMouthSet *mouths; /* nullable, with @drawing */
  const LwDrawing *drawing;
  LwMouthPlace place;
  gboolean rereads;   /* a picture's file, if that has more detail to give; it blocks */
  GHashTable *layers; /* from each LwPicture of @mouths to its pixels as they were last painted */
} LwFigure;

void lw_figure_clear (LwFigure *self);

/* Both return whether that is a change. @drawing is one of @mouths; with both %NULL the face is
 * back. */
gboolean lw_figure_set_pose (LwFigure *self, const LwPose *pose);
gboolean lw_figure_set_drawing (LwFigure *self, const LwMouthSet *mouths, const LwDrawing *drawing);

/* The part of @room that it paints on, in whole units. */
LwBox lw_figure_get_frame (const LwFigure *self, LwBox room);

/* Paints over @frame, which counts pixels. */
void lw_figure_paint (LwFigure *self, cairo_t *cr, LwBox frame);
