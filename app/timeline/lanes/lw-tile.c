#include "timeline/lanes/lw-tile.h"

#include <math.h>

#define BLOCK_RADIUS 4

/* Cairo's coordinates overflow far from the origin, so shapes are cut off this far outside. */
#define OVERHANG 16

void
lw_tile_begin (LwTile *self, gint64 index, double scale, int height, int density)
{
  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_RGB24, LW_TILE_WIDTH * density, height * density);

  cairo_surface_set_device_scale (surface, density, density);
  *self = (LwTile){
    .cr = cairo_create (surface),
    .left = (double) index * LW_TILE_WIDTH,
    .scale = scale,
    .height = height,
    .density = density,
    .n_columns = LW_TILE_WIDTH * density,
    .n_rows = height * density,
    .pixels = (guint32 *) cairo_image_surface_get_data (surface),
    .stride = cairo_image_surface_get_stride (surface) / sizeof (guint32),
  };
  cairo_surface_destroy (surface);
}

GskRenderNode *
lw_tile_finish (LwTile *self)
{
  GskRenderNode *node =
    gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, LW_TILE_WIDTH, self->height));
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  cairo_surface_mark_dirty (cairo_get_target (self->cr));
  cairo_set_source_surface (cr, cairo_get_target (self->cr), 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_destroy (self->cr);

  return node;
}

/* @amount is out of 256. Red and blue are mixed in one multiplication. */
static inline guint32
blend (guint32 under, guint32 over, guint32 amount)
{
  guint32 red_blue = (under & 0xff00ff) * (256 - amount) + (over & 0xff00ff) * amount;
  guint32 green = (under & 0xff00) * (256 - amount) + (over & 0xff00) * amount;

  return 0xff000000 | (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

void
lw_tile_fill_column (LwTile *self, int column, double top, double bottom, const GdkRGBA *color)
{
  guint32 packed = (guint32) (color->red * 255) << 16 | (guint32) (color->green * 255) << 8
                   | (guint32) (color->blue * 255);
  double opacity = 256 * color->alpha;
  guint32 *pixels = self->pixels + column;
  gsize stride = self->stride;
  int first, last;

  top = CLAMP (top, 0, self->n_rows);
  bottom = CLAMP (bottom, 0, self->n_rows);
  if (!isless (top, bottom))
    return;

  /* Only the first and the last row can be partly covered. */
  first = top;
  last = bottom;
  pixels[first * stride] =
    blend (pixels[first * stride], packed, opacity * (MIN (bottom, first + 1) - top));
  for (int row = first + 1; row < last; row++)
    pixels[row * stride] = blend (pixels[row * stride], packed, opacity);
  if (first < last && last < bottom)
    pixels[last * stride] = blend (pixels[last * stride], packed, opacity * (bottom - last));
}

static double
cut_off (double x)
{
  return CLAMP (x, -OVERHANG, LW_TILE_WIDTH + OVERHANG);
}

void
lw_tile_fill_span (LwTile *self, double left, double right, GdkRGBA color)
{
  gdk_cairo_set_source_rgba (self->cr, &color);
  cairo_rectangle (self->cr, cut_off (left), 0, cut_off (right) - cut_off (left), self->height);
  cairo_fill (self->cr);
}

void
lw_tile_fill_block (LwTile *self, double left, double right, double inset, GdkRGBA color)
{
  double radius = MIN (BLOCK_RADIUS, (right - left) / 2);
  double bottom = self->height - inset;

  left = cut_off (left);
  right = cut_off (right);

  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, right - radius, inset + radius, radius, -G_PI_2, 0);
  cairo_arc (self->cr, right - radius, bottom - radius, radius, 0, G_PI_2);
  cairo_arc (self->cr, left + radius, bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, left + radius, inset + radius, radius, G_PI, 3 * G_PI_2);
  gdk_cairo_set_source_rgba (self->cr, &color);
  cairo_fill (self->cr);
}

void
lw_tile_draw_text (LwTile *self, PangoLayout *layout, double x, double y, GdkRGBA color)
{
  if (fabs (x) > 4 * LW_TILE_WIDTH)
    return;

  gdk_cairo_set_source_rgba (self->cr, &color);
  cairo_move_to (self->cr, round (x), round (y));
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
}
