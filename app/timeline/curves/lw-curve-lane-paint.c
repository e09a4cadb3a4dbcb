/* Drawing a curve's lane. */

#include <math.h>

#include "timeline/curves/lw-curve-lane-private.h"

#define INDENT 20
#define TITLE_Y 16
#define VALUE_WIDTH 42
#define LINE_WIDTH 1.4
#define HATCH_PITCH 6

/* Walks a curve from one column of a tile to the next. */
typedef struct
{
  const LwChannel *channel;
  gsize key;
  double value;
} Walk;

static Walk
begin_walk (const LwChannel *channel, const LwTile *tile)
{
  double start = lw_tile_get_column_time (tile, 0);

  return (Walk){ channel, lw_times_search (channel->times, channel->n_keys, start),
                 lw_channel_sample (channel, start) };
}

/* Samples among the keys next to the walk's, since a search of them all is most of a tile's cost.
 */
static double
sample_nearby (const Walk *walk, double time)
{
  LwChannel nearby = *walk->channel;
  gsize first = MAX (walk->key, 1) - 1;

  nearby.times += first;
  nearby.values += first;
  nearby.n_keys = MIN (nearby.n_keys - first, 3);

  return lw_channel_sample (&nearby, time);
}

/* Returns the rows of the most and the least that the curve reaches during @times. */
static LwRange
walk_column (LwCurveLane *self, Walk *walk, const LwTile *tile, LwRange times)
{
  const LwChannel *channel = walk->channel;
  double least = walk->value;
  double most = walk->value;
  gsize key = walk->key;

  while (key < channel->n_keys && channel->times[key] <= times.start)
    key++;
  for (; key < channel->n_keys && channel->times[key] < times.end; key++)
    {
      least = MIN (least, channel->values[key]);
      most = MAX (most, channel->values[key]);
    }

  walk->key = key;
  walk->value = sample_nearby (walk, times.end);
  least = MIN (least, walk->value);
  most = MAX (most, walk->value);

  return (LwRange){ _lw_curve_lane_value_to_y (self, most) * tile->density,
                    _lw_curve_lane_value_to_y (self, least) * tile->density };
}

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
  GdkRGBA fill = lw_color_with_alpha (line, self->curve != NULL ? 0.22f : 0.4f);
  GdkRGBA own_line = lw_color_with_alpha (lw_palette_get (LW_COLOR_TEXT), 0.6f);
  gboolean is_altered = self->curve != NULL && self->curve->values != self->channel->values;
  double duration = lw_viewport_get_duration (lw_lane_get_viewport (LW_LANE (self)));
  double half_line = LINE_WIDTH * tile->density / 2;
  double zero = _lw_curve_lane_value_to_y (self, 0) * tile->density;
  Walk result = begin_walk (self->channel, tile);
  Walk own = is_altered ? begin_walk (self->curve, tile) : result;

  for (int column = 0; column < tile->n_columns; column++)
    {
      LwRange times = { lw_tile_get_column_time (tile, column),
                        lw_tile_get_column_time (tile, column + 1) };
      LwRange rows = walk_column (self, &result, tile, times);
      LwRange own_rows = is_altered ? walk_column (self, &own, tile, times) : rows;
      LwRange area = { MIN (rows.start, zero), MAX (rows.end, zero) };

      if (times.start < 0 || times.start >= duration)
        continue;

      if (self->curve != NULL)
        lw_tile_fill_column (tile, column, area.start, area.end, &fill);
      else
        hatch_column (tile, column, area, &fill);
      if (fabs (own_rows.start - rows.start) + fabs (own_rows.end - rows.end) > half_line)
        lw_tile_fill_column (tile, column, own_rows.start - 0.5, own_rows.end + 0.5, &own_line);
      lw_tile_fill_column (tile, column, rows.start - half_line, rows.end + half_line, &line);
    }
}

static void
add_diamond (cairo_t *cr, double x, double y, double radius)
{
  cairo_move_to (cr, x - radius, y);
  cairo_line_to (cr, x, y - radius);
  cairo_line_to (cr, x + radius, y);
  cairo_line_to (cr, x, y + radius);
  cairo_close_path (cr);
}

static double
get_key_radius (LwCurveLane *self)
{
  return self->is_grown ? 3.5 : 2.5;
}

/* The keys within @times, or none if they are frames too close to show. */
static LwKeySpan
find_keys_to_draw (LwCurveLane *self, LwRange times)
{
  if (self->curve == NULL
      || (self->curve->keying == LW_KEYS_SAMPLED && !_lw_curve_lane_shows_key (self, 0)))
    return (LwKeySpan){ 0 };

  return lw_channel_find_keys (self->curve, times);
}

static void
paint_tile (LwLane *lane, LwTile *tile)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  double radius = get_key_radius (self);
  GdkRGBA color = lw_palette_get_region (self->region);
  LwKeySpan keys =
    find_keys_to_draw (self, (LwRange){ lw_tile_x_to_time (tile, -radius),
                                        lw_tile_x_to_time (tile, LW_TILE_WIDTH + radius) });

  paint_curves (self, tile);
  cairo_surface_mark_dirty (cairo_get_target (tile->cr));

  for (gsize i = keys.first; i < keys.end; i++)
    if (_lw_curve_lane_shows_key (self, i))
      add_diamond (tile->cr, lw_tile_time_to_x (tile, self->curve->times[i]),
                   _lw_curve_lane_value_to_y (self, self->curve->values[i]), radius);
  gdk_cairo_set_source_rgba (tile->cr, &color);
  cairo_fill (tile->cr);
}

static void
snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  LwViewport *viewport = lw_lane_get_viewport (lane);
  const LwRange *selected = lw_curve_selection_get_keys (self->selection);
  LwRange times = lw_viewport_get_visible (viewport);
  GdkRGBA color = lw_palette_get (LW_COLOR_TEXT);
  GdkRGBA wash = lw_color_with_alpha (color, 0.1f);
  graphene_rect_t band;
  LwKeySpan keys;
  cairo_t *cr;

  if (!self->is_chosen || self->curve == NULL || selected == NULL || selected->end < times.start
      || selected->start > times.end)
    return;

  times = (LwRange){ MAX (times.start, selected->start), MIN (times.end, selected->end) };
  band =
    GRAPHENE_RECT_INIT (round (lw_viewport_time_to_x (viewport, times.start)) - 6, 0,
                        round ((times.end - times.start) * lw_viewport_get_scale (viewport)) + 12,
                        gtk_widget_get_height (GTK_WIDGET (self)));
  gtk_snapshot_append_color (snapshot, &wash, &band);

  keys = find_keys_to_draw (self, times);
  cr = gtk_snapshot_append_cairo (snapshot, &band);
  for (gsize i = keys.first; i < keys.end; i++)
    if (_lw_curve_lane_shows_key (self, i))
      add_diamond (cr, lw_viewport_time_to_x (viewport, self->curve->times[i]),
                   _lw_curve_lane_value_to_y (self, self->curve->values[i]),
                   get_key_radius (self) + 1.5);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_fill (cr);
  cairo_destroy (cr);
}

static void
snapshot_lock (GtkSnapshot *snapshot)
{
  cairo_t *cr =
    gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, INDENT, 2 * TITLE_Y));
  GdkRGBA color = lw_palette_get (LW_COLOR_DIM_TEXT);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_translate (cr, 11, TITLE_Y);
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
  GdkRGBA bar = lw_palette_get (LW_COLOR_RANGE);
  GdkRGBA wash = lw_color_with_alpha (bar, 0.16f);

  gtk_snapshot_append_color (snapshot, &wash,
                             &GRAPHENE_RECT_INIT (0, 0, LW_LANE_HEADER_WIDTH - 1, height));
  gtk_snapshot_append_color (snapshot, &bar, &GRAPHENE_RECT_INIT (0, 0, 3, height));
}

static void
snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  int value_x = LW_LANE_HEADER_WIDTH - VALUE_WIDTH - 8;
  const char *name = self->channel->name;

  if (g_str_has_prefix (name, "blendShapes."))
    name = strchr (name, '.') + 1;

  if (self->is_chosen)
    snapshot_choice (self, snapshot);
  if (self->source == NULL)
    snapshot_lock (snapshot);
  if (self->channel->kind == LW_CHANNEL_WEIGHT && self->top < 1 && !self->is_grown)
    lw_lane_snapshot_text (lane, snapshot, self->top == 0.5 ? "½" : "¼",
                           GRAPHENE_POINT_INIT (LW_LANE_HEADER_WIDTH + 1, 8), -1, LW_TEXT_SMALL,
                           lw_palette_get (LW_COLOR_DIM_TEXT));

  _lw_curve_lane_format_value (self, self->value, sizeof self->value);
  lw_lane_snapshot_text (lane, snapshot, name, GRAPHENE_POINT_INIT (INDENT, TITLE_Y),
                         value_x - INDENT + 12, LW_TEXT_PLAIN, lw_palette_get (LW_COLOR_TEXT));
  lw_lane_snapshot_text (lane, snapshot, self->value, GRAPHENE_POINT_INIT (value_x, TITLE_Y),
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
