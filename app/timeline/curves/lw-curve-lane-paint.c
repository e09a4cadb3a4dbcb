/* Drawing a curve's lane. */

#include <math.h>

#include "timeline/curves/lw-curve-lane-private.h"

#define INDENT 20
#define TITLE_Y 16
#define VALUE_WIDTH 42
#define HATCH_PITCH 6

static void
hatch_column (LwTile *tile, int column, LwRange rows, const GdkRGBA *color)
{
  double pitch = HATCH_PITCH * tile->density;
  int first = -(int) fmod (tile->left * tile->density + column, pitch);

  for (int row = first; row < rows.end; row += (int) pitch)
    {
      double top = MAX (row, rows.start);
      double bottom = MIN (row + pitch / 3, rows.end);

      if (top < bottom)
        lw_tile_fill_column (tile, column, top, bottom, color);
    }
}

/* The result is filled, or hatched if it is baked. Where the recipe alters the user's own curve,
 * that is a second line. */
static void
paint_curves (LwCurveLane *self, LwTile *tile)
{
  GdkRGBA line = lw_palette_get_region (self->region);
  GdkRGBA fill = lw_color_with_alpha (line, self->plot.curve != NULL ? 0.22f : 0.4f);
  GdkRGBA own_line = lw_color_with_alpha (lw_palette_get (LW_COLOR_TEXT), 0.6f);
  const LwPlot *plot = _lw_curve_lane_get_plot (self);
  gboolean is_altered = lw_plot_is_altered (plot);
  double half_line = LW_PLOT_LINE_WIDTH * tile->density / 2;
  double zero = plot->axis.zero * tile->density;
  LwRange columns = lw_plot_find_columns (
    tile, (LwRange){ 0, lw_viewport_get_duration (lw_lane_get_viewport (LW_LANE (self))) });
  LwPlotWalk result = lw_plot_walk_begin (plot->channel, plot->axis, tile, columns.start);
  LwPlotWalk own =
    is_altered ? lw_plot_walk_begin (plot->curve, plot->axis, tile, columns.start) : result;

  for (int column = columns.start; column < columns.end; column++)
    {
      LwRange rows = lw_plot_walk_column (&result, tile, column);
      LwRange own_rows = is_altered ? lw_plot_walk_column (&own, tile, column) : rows;
      LwRange area = { MIN (rows.start, zero), MAX (rows.end, zero) };

      if (self->plot.curve != NULL)
        lw_tile_fill_column (tile, column, area.start, area.end, &fill);
      else
        hatch_column (tile, column, area, &fill);
      if (fabs (own_rows.start - rows.start) + fabs (own_rows.end - rows.end) > half_line)
        lw_tile_fill_column (tile, column, own_rows.start - 0.5, own_rows.end + 0.5, &own_line);
      lw_tile_fill_column (tile, column, rows.start - half_line, rows.end + half_line, &line);
    }
}

static double
get_key_radius (LwCurveLane *self)
{
  return self->is_grown ? 3.5 : 2.5;
}

static void
paint_tile (LwLane *lane, LwTile *tile)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);

  paint_curves (self, tile);
  cairo_surface_mark_dirty (cairo_get_target (tile->cr));

  lw_plot_paint_corrected (&self->plot, tile, 0, lw_palette_get (LW_COLOR_EVENT));
  lw_plot_paint_keys (&self->plot, tile, get_key_radius (self),
                      lw_palette_get_region (self->region));
}

static void
snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  const LwRange *selected = lw_curve_selection_get_keys (self->selection);

  if (self->is_chosen && self->plot.curve != NULL && selected != NULL)
    {
      lw_plot_snapshot_band (lane, snapshot, *selected,
                             lw_color_with_alpha (lw_palette_get (LW_COLOR_TEXT), 0.1f));
      lw_plot_snapshot_selected (_lw_curve_lane_get_plot (self), lane, snapshot, *selected,
                                 get_key_radius (self) + 1.5);
    }

  lw_key_drag_snapshot (&self->drag, snapshot);
}

static void
snapshot_lock (GtkSnapshot *snapshot, float middle)
{
  cairo_t *cr =
    gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, INDENT, 2 * middle));
  GdkRGBA color = lw_palette_get (LW_COLOR_DIM_TEXT);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_translate (cr, 12, middle);
  cairo_rectangle (cr, -4, -1, 8, 6);
  cairo_fill (cr);
  cairo_move_to (cr, -2.4, -1);
  cairo_arc (cr, 0, -2.5, 2.4, G_PI, 0);
  cairo_line_to (cr, 2.4, -1);
  cairo_set_line_width (cr, 1.2);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
snapshot_choice (LwCurveLane *self, GtkSnapshot *snapshot)
{
  float height = gtk_widget_get_height (GTK_WIDGET (self)) - 1;
  GdkRGBA bar = self->is_name ? lw_palette_get_overlaid (
                  lw_curve_selection_find (self->selection, self->plot.channel->name))
                              : lw_palette_get (LW_COLOR_RANGE);
  GdkRGBA wash = lw_color_with_alpha (bar, 0.16f);

  gtk_snapshot_append_color (snapshot, &wash,
                             &GRAPHENE_RECT_INIT (0, 0, LW_LANE_HEADER_WIDTH - 1, height));
  gtk_snapshot_append_color (snapshot, &bar,
                             &GRAPHENE_RECT_INIT (0, 0, self->is_name ? 6 : 3, height));
}

static void
snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  int value_x = LW_LANE_HEADER_WIDTH - VALUE_WIDTH - 8;
  float middle = MIN (TITLE_Y, gtk_widget_get_height (GTK_WIDGET (self)) / 2.0f);
  const char *name = self->plot.channel->name;

  if (g_str_has_prefix (name, "blendShapes."))
    name = strchr (name, '.') + 1;

  if (self->is_chosen)
    snapshot_choice (self, snapshot);
  if (self->plot.source == NULL)
    snapshot_lock (snapshot, middle);
  if (self->plot.channel->kind == LW_CHANNEL_WEIGHT && self->top < 1 && !self->is_grown
      && !self->is_name)
    lw_lane_snapshot_text (lane, snapshot, self->top == 0.5 ? "½" : "¼",
                           GRAPHENE_POINT_INIT (LW_LANE_HEADER_WIDTH + 1, 8), -1, LW_TEXT_SMALL,
                           lw_palette_get (LW_COLOR_DIM_TEXT));

  _lw_curve_lane_format_value (self, self->value, sizeof self->value);
  lw_lane_snapshot_text (lane, snapshot, name, GRAPHENE_POINT_INIT (INDENT, middle),
                         value_x - INDENT + 12, LW_TEXT_PLAIN, lw_palette_get (LW_COLOR_TEXT));
  lw_lane_snapshot_text (lane, snapshot, self->value, GRAPHENE_POINT_INIT (value_x, middle),
                         VALUE_WIDTH, LW_TEXT_SMALL | LW_TEXT_RIGHT,
                         lw_palette_get (LW_COLOR_DIM_TEXT));
}

void
_lw_curve_lane_class_init_paint (LwLaneClass *klass)
{
  klass->paint_tile = paint_tile;
  klass->snapshot_header = snapshot_header;
  klass->snapshot_overlay = snapshot_overlay;
}
