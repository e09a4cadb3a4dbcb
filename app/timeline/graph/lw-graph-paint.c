/* Drawing the graph editor. */

#include <math.h>

#include "model/lw-i18n.h"
#include "timeline/graph/lw-graph-private.h"

#define LEAST_MARK_GAP 26
#define LINE_WIDTH 1.8
#define KEY_RADIUS 3.5
#define LAYER_KEY_RADIUS 5
#define LABEL_HEIGHT 14

/* The numbered values of an axis: each multiple of @step from @first to @last. */
typedef struct
{
  LwValueAxis axis;
  double step;
  gint64 first;
  gint64 last;
} Marks;

static gboolean
has_axis (LwGraph *self, LwAxisKind kind)
{
  for (guint i = 0; i < self->plots->len; i++)
    if (_lw_graph_get_axis_kind (_lw_graph_get_plot (self, i)->channel) == kind)
      return TRUE;

  return FALSE;
}

/* The one at the left, which has the grid. */
static LwAxisKind
get_main_axis (LwGraph *self)
{
  return has_axis (self, LW_AXIS_WEIGHTS) ? LW_AXIS_WEIGHTS : LW_AXIS_DEGREES;
}

/* Steps are 1, 2 or 5 times a power of ten. */
static Marks
find_marks (LwGraph *self, LwAxisKind kind)
{
  LwValueAxis axis = _lw_graph_get_axis (self, kind);
  double least = LEAST_MARK_GAP / axis.scale;
  double power = pow (10, floor (log10 (least)));
  double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  int height = gtk_widget_get_height (GTK_WIDGET (self));

  return (Marks){ axis, step,
                  ceil (lw_value_axis_to_value (axis, height - LABEL_HEIGHT / 2.0) / step),
                  floor (lw_value_axis_to_value (axis, LABEL_HEIGHT / 2.0) / step) };
}

static double
get_mark_y (const Marks *marks, gint64 mark)
{
  return floor (lw_value_axis_to_y (marks->axis, mark * marks->step));
}

static void
paint_grid (LwGraph *self, LwTile *tile)
{
  Marks marks = find_marks (self, get_main_axis (self));

  for (gint64 mark = marks.first; mark <= marks.last; mark++)
    {
      GdkRGBA color = mark == 0 ? lw_color_with_alpha (lw_palette_get (LW_COLOR_TEXT), 0.3f)
                                : lw_palette_get (LW_COLOR_GRID);

      gdk_cairo_set_source_rgba (tile->cr, &color);
      cairo_rectangle (tile->cr, 0, get_mark_y (&marks, mark), LW_TILE_WIDTH, 1);
      cairo_fill (tile->cr);
    }
}

static void
paint_line (LwTile *tile,
            LwRange columns,
            const LwChannel *channel,
            LwValueAxis axis,
            double width,
            GdkRGBA color)
{
  LwPlotWalk walk = lw_plot_walk_begin (channel, axis, tile, columns.start);
  double half = width * tile->density / 2;

  for (int column = columns.start; column < columns.end; column++)
    {
      LwRange rows = lw_plot_walk_column (&walk, tile, column);

      lw_tile_fill_column (tile, column, rows.start - half, rows.end + half, &color);
    }
}

/* Under the result lies, faintly, the user's own curve, or on the layer the uncorrected one. */
static void
paint_plot (LwGraph *self, LwTile *tile, const LwPlot *plot, GdkRGBA color)
{
  LwRange columns = lw_plot_find_columns (
    tile, (LwRange){ 0, lw_viewport_get_duration (lw_lane_get_viewport (LW_LANE (self))) });
  GdkRGBA faint = lw_color_with_alpha (color, 0.4f);

  if (plot->is_on_layer && plot->correction != NULL)
    {
      LwRange baked;
      const LwChannel *plain = lw_uncorrected_find (self->uncorrected, plot->channel->name, &baked);

      if (plain != NULL)
        paint_line (tile, lw_plot_find_columns (tile, baked), plain, plot->axis, LW_PLOT_LINE_WIDTH,
                    faint);
    }
  else if (!plot->is_on_layer && lw_plot_is_altered (plot))
    {
      paint_line (tile, columns, plot->curve, plot->axis, LW_PLOT_LINE_WIDTH, faint);
    }

  paint_line (tile, columns, plot->channel, plot->axis, LINE_WIDTH, color);
}

static GdkRGBA
get_color (LwGraph *self, const LwPlot *plot)
{
  return lw_palette_get_overlaid (lw_curve_selection_find (self->selection, plot->channel->name));
}

static double
get_key_radius (const LwPlot *plot)
{
  return plot->is_on_layer ? LAYER_KEY_RADIUS : KEY_RADIUS;
}

static void
paint_tile (LwLane *lane, LwTile *tile)
{
  LwGraph *self = LW_GRAPH (lane);

  if (self->plots->len == 0)
    return;

  paint_grid (self, tile);
  cairo_surface_flush (cairo_get_target (tile->cr));
  for (guint i = 0; i < self->plots->len; i++)
    {
      const LwPlot *plot = _lw_graph_get_plot (self, i);

      paint_plot (self, tile, plot, get_color (self, plot));
    }
  cairo_surface_mark_dirty (cairo_get_target (tile->cr));

  for (guint i = 0; i < self->plots->len; i++)
    {
      const LwPlot *plot = _lw_graph_get_plot (self, i);

      lw_plot_paint_corrected (plot, tile, 0, lw_palette_get (LW_COLOR_EVENT));
      lw_plot_paint_keys (plot, tile, get_key_radius (plot), get_color (self, plot));
    }
}

/* Numbers a strip that begins at @x. */
static void
snapshot_axis (LwGraph *self, GtkSnapshot *snapshot, LwAxisKind kind, float x)
{
  Marks marks = find_marks (self, kind);
  int decimals = MAX (0, (int) -floor (log10 (marks.step) + 1e-9));
  GdkRGBA back = lw_color_with_alpha (lw_palette_get (LW_COLOR_BODY), 0.72f);

  gtk_snapshot_append_color (
    snapshot, &back,
    &GRAPHENE_RECT_INIT (x, 0, LW_GRAPH_AXIS_WIDTH, gtk_widget_get_height (GTK_WIDGET (self))));
  for (gint64 mark = marks.first; mark <= marks.last; mark++)
    {
      g_autofree char *text =
        g_strdup_printf ("%.*f%s", decimals, mark * marks.step, kind == LW_AXIS_DEGREES ? "°" : "");

      lw_lane_snapshot_text (
        LW_LANE (self), snapshot, text, GRAPHENE_POINT_INIT (x, get_mark_y (&marks, mark)),
        LW_GRAPH_AXIS_WIDTH - 5, LW_TEXT_SMALL | LW_TEXT_RIGHT, lw_palette_get (LW_COLOR_DIM_TEXT));
    }
}

static void
snapshot_box (LwGraph *self, GtkSnapshot *snapshot)
{
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (self));
  GdkRGBA edge = lw_palette_get (LW_COLOR_RANGE);
  GdkRGBA wash = lw_color_with_alpha (edge, 0.12f);
  float left = round (lw_viewport_time_to_x (viewport, self->press.time));
  float right = round (lw_viewport_time_to_x (viewport, self->pointer.time));
  float top = round (self->press.y);
  GskRoundedRect box;

  gsk_rounded_rect_init_from_rect (
    &box, &GRAPHENE_RECT_INIT (left, top, right - left, round (self->pointer.y) - top), 0);
  gtk_snapshot_append_color (snapshot, &wash, &box.bounds);
  gtk_snapshot_append_border (snapshot, &box, (const float[]){ 1, 1, 1, 1 },
                              (const GdkRGBA[]){ edge, edge, edge, edge });
}

static void
snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  LwGraph *self = LW_GRAPH (lane);
  const LwRange *keys = lw_curve_selection_get_keys (self->selection);

  if (self->plots->len == 0)
    {
      lw_lane_snapshot_text (
        lane, snapshot, _ ("Click the name of a curve to choose it first"),
        GRAPHENE_POINT_INIT (LW_GRAPH_AXIS_WIDTH, gtk_widget_get_height (GTK_WIDGET (self)) / 2.0f),
        -1, LW_TEXT_PLAIN, lw_palette_get (LW_COLOR_DIM_TEXT));
      return;
    }

  snapshot_axis (self, snapshot, get_main_axis (self), 0);
  if (has_axis (self, LW_AXIS_WEIGHTS) && has_axis (self, LW_AXIS_DEGREES))
    snapshot_axis (self, snapshot, LW_AXIS_DEGREES,
                   gtk_widget_get_width (GTK_WIDGET (self)) - LW_LANE_HEADER_WIDTH
                     - LW_GRAPH_AXIS_WIDTH);

  if (keys != NULL)
    lw_plot_snapshot_band (lane, snapshot, *keys,
                           lw_color_with_alpha (lw_palette_get (LW_COLOR_TEXT), 0.06f));
  for (guint i = 0; i < self->plots->len && keys != NULL; i++)
    {
      const LwPlot *plot = _lw_graph_get_plot (self, i);

      if (lw_curve_selection_holds_keys (self->selection, plot->channel->name))
        lw_plot_snapshot_selected (plot, lane, snapshot, *keys, get_key_radius (plot) + 1);
    }

  if (self->gesture == LW_GRAPH_BOXING)
    snapshot_box (self, snapshot);
  lw_key_drag_snapshot (&self->drag, snapshot);
}

void
_lw_graph_class_init_paint (LwLaneClass *klass)
{
  klass->paint_tile = paint_tile;
  klass->snapshot_overlay = snapshot_overlay;
}
