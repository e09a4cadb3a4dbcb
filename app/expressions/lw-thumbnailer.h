#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

#define LW_THUMBNAIL_SIZE 64

/* Pictures of expressions on a clip's character. They are of the built-in face if there is none, or
 * no OpenGL.
 *
 * Signals:
 *   "changed" ()  all that it gave before are out of date
 *   "ready" ()    one that was asked for has been drawn */
#define LW_TYPE_THUMBNAILER (lw_thumbnailer_get_type ())
G_DECLARE_FINAL_TYPE (LwThumbnailer, lw_thumbnailer, LW, THUMBNAILER, GObject)

LwThumbnailer *lw_thumbnailer_new (LwClip *clip);

/* Returns %NULL if the picture must be drawn first: ask again after "ready". @density is in pixels
 * to a point. */
cairo_surface_t *
lw_thumbnailer_dup_picture (LwThumbnailer *self, const LwUnitWeights *units, int density);
