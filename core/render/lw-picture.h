#pragma once

#include <cairo.h>

#include "render/lw-box.h"
#include "render/lw-mouth-size.h"

#define LW_MAX_PICTURE_SIDE 8192

/* Red, green and blue of what lies behind drawings, so that bare line art shows in the dark too. */
#define LW_PAPER_RGB 0.98f, 0.97f, 0.95f

/* An image file, decoded. Read-only. */
typedef struct
{
  int width; /* in the file; a very large picture has a smaller surface */
  int height;
  cairo_surface_t *surface;
  char *path;
  gboolean is_scalable;
} LwPicture;

/* Returns %NULL if it cannot be read, or @is_oversized. */
LwPicture *lw_picture_load (const char *path, gboolean *is_oversized);

/* Reads the file of @self again, to be drawn at that size. Returns %NULL if it has no more detail
 * to give than the surface has. */
LwPicture *lw_picture_load_finer (const LwPicture *self, double width, double height);
void lw_picture_free (LwPicture *self);

gboolean lw_picture_has_size_of (const LwPicture *self, const LwPicture *other);

/* Draws all of it, stretched over @box. */
void lw_picture_draw (const LwPicture *self, cairo_t *cr, LwBox box);

/* Grows @box, which may be empty, over where two pictures differ, if they are of one size. */
void lw_picture_add_difference (const LwPicture *self, const LwPicture *other, LwBox *box);

/* The part @crop, on paper. */
cairo_surface_t *lw_picture_make_thumbnail (const LwPicture *self, LwBox crop);

/* A transparent surface of a thumbnail's size. */
cairo_surface_t *lw_mouth_thumbnail_new (void);
