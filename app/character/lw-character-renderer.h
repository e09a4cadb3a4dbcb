#pragma once

#include <gtk/gtk.h>

#include "character/lw-character-asset.h"

/* Draws a character asset with OpenGL. Every call needs the same current context. */
typedef struct _LwCharacterRenderer LwCharacterRenderer;

typedef struct
{
  graphene_matrix_t projection;
  graphene_matrix_t view;
  graphene_matrix_t turn; /* of the head */
  int width;              /* in pixels */
  int height;
} LwShot;

LwCharacterRenderer *
lw_character_renderer_new (LwCharacterAsset *asset, GdkGLContext *context, GError **error);
void lw_character_renderer_free (LwCharacterRenderer *self);

/* Into the bound framebuffer. @weights has, for each mesh, one for each morph. */
void
lw_character_renderer_draw (LwCharacterRenderer *self, const LwShot *shot, float *const *weights);
