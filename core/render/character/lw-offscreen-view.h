#pragma once

#include <cairo.h>

#include "render/character/lw-character-renderer.h"

/* Draws pictures of a character asset with no display. Its OpenGL context has a thread of its own,
 * on which the caller waits, so that it never meets a toolkit's. */
typedef struct _LwOffscreenView LwOffscreenView;

LwOffscreenView *lw_offscreen_view_new (LwCharacterAsset *asset, GError **error);
void lw_offscreen_view_free (LwOffscreenView *self);

/* A new image, clear around the character. */
cairo_surface_t *lw_offscreen_view_draw (LwOffscreenView *self,
                                         const LwShot *shot,
                                         const LwCharacterPose *pose,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwOffscreenView, lw_offscreen_view_free)
