#pragma once

#include <gtk/gtk.h>

#include "character/lw-figure.h"

/* Draws a figure with OpenGL. Every call needs the same current context. */
typedef struct _LwFigureRenderer LwFigureRenderer;

typedef struct
{
  graphene_matrix_t projection;
  graphene_matrix_t view;
  graphene_matrix_t turn; /* of the head */
  int width;              /* in pixels */
  int height;
} LwShot;

LwFigureRenderer *lw_figure_renderer_new (LwFigure *figure, GdkGLContext *context, GError **error);
void lw_figure_renderer_free (LwFigureRenderer *self);

/* Into the bound framebuffer. @weights has, for each mesh, one for each morph. */
void lw_figure_renderer_draw (LwFigureRenderer *self, const LwShot *shot, float *const *weights);
