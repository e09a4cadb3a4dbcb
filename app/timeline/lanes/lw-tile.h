#pragma once

#include <gtk/gtk.h>

#define LW_TILE_WIDTH 256

/* One strip of a lane while it is painted. Shapes and text go through @cr, in the widget's units
 * from the strip's left edge. Dense data goes straight to the columns of pixels. */
typedef struct
{
  cairo_t *cr;
  double left;  /* the x of time 0 is minus this */
  double scale; /* units a second */
  int height;

  int density; /* pixels a unit */
  int n_columns;
  int n_rows;
  guint32 *pixels;
  gsize stride; /* in pixels */
} LwTile;

void lw_tile_begin (LwTile *self, gint64 index, double scale, int height, int density);

/* Returns what was painted, as the kind of node that is cheapest to keep and show again. */
GskRenderNode *lw_tile_finish (LwTile *self);

static inline double
lw_tile_time_to_x (const LwTile *self, double time)
{
  return time * self->scale - self->left;
}

static inline double
lw_tile_x_to_time (const LwTile *self, double x)
{
  return (x + self->left) / self->scale;
}

/* The time at the left edge of a column of pixels. */
static inline double
lw_tile_get_column_time (const LwTile *self, int column)
{
  return lw_tile_x_to_time (self, (double) column / self->density);
}

/* Blends @color over a column between two rows, whose fractions give smooth edges. */
void
lw_tile_fill_column (LwTile *self, int column, double top, double bottom, const GdkRGBA *color);

/* Fills the full height between two x, which may lie far outside the tile. */
void lw_tile_fill_span (LwTile *self, double left, double right, GdkRGBA color);

/* Fills a rounded block likewise, inset from the top and bottom by @inset. */
void lw_tile_fill_block (LwTile *self, double left, double right, double inset, GdkRGBA color);
void lw_tile_draw_text (LwTile *self, PangoLayout *layout, double x, double y, GdkRGBA color);
