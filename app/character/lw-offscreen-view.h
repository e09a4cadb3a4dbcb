#pragma once

#include "character/lw-character-renderer.h"

/* Draws pictures of a character asset with no widget, in an OpenGL context of its own. */
typedef struct _LwOffscreenView LwOffscreenView;

/* Returns %NULL if OpenGL cannot be used. */
LwOffscreenView *lw_offscreen_view_new (LwCharacterAsset *asset, GdkDisplay *display);
void lw_offscreen_view_free (LwOffscreenView *self);

/* A new image, clear around the character. */
cairo_surface_t *
lw_offscreen_view_draw (LwOffscreenView *self, const LwShot *shot, const LwCharacterPose *pose);
