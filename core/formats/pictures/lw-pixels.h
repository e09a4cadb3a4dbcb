#pragma once

#include <cairo.h>
#include <glib.h>

/* An ARGB32 image in the form that a file or an encoder takes. None is premultiplied. */
typedef GBytes *(*LwPixelsFunc) (cairo_surface_t *image);

/* Named as ffmpeg names them. YUV is BT.709's, in the limited range. */
GBytes *lw_pixels_to_rgba (cairo_surface_t *image);
GBytes *lw_pixels_to_yuv420p (cairo_surface_t *image);
GBytes *lw_pixels_to_yuva420p (cairo_surface_t *image);

/* A whole file, which has an alpha channel even if it is opaque; %NULL if memory runs out. */
GBytes *lw_pixels_to_png (cairo_surface_t *image);
