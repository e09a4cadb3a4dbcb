#include "timeline/curves/lw-plot.h"

#include <math.h>

#include "model/lw-correction.h"

#define LEAST_KEY_GAP 7
#define CORRECTED_HEIGHT 3

void
lw_plot_clear (LwPlot *self)
{
  g_clear_pointer (&self->channel, lw_channel_unref);
  g_clear_pointer (&self->source, lw_channel_unref);
  g_clear_pointer (&self->curve, lw_channel_unref);
  g_clear_pointer (&self->correction, lw_channel_unref);
}

/* Returns whether @channel, which is nullable, is new to @slot. */
static gboolean
keep (LwChannel **slot, const LwChannel *channel)
{
  g_autoptr (LwChannel) old = *slot;

  *slot = channel != NULL ? lw_channel_ref (channel) : NULL;
  return channel != old;
}

gboolean
lw_plot_follow_document (LwPlot *self, LwCurveSelection *selection)
{
  const LwDocument *document =
    lw_clip_get_document (lw_editor_get_clip (lw_curve_selection_get_editor (selection)));
  const char *name = self->channel->name;
  gboolean has_new_correction =
    keep (&self->correction, lw_document_find_correction (document, name));

  if (!keep (&self->source, lw_curve_selection_find_source (selection, name)))
    return has_new_correction;

  g_clear_pointer (&self->curve, lw_channel_unref);
  if (self->source != NULL)
    self->curve =
      lw_document_dup_curve (document, lw_curve_selection_get_source_name (selection, name));

  return TRUE;
}

gboolean
lw_plot_is_altered (const LwPlot *self)
{
  return self->curve != NULL && self->curve->values != self->channel->values;
}

const LwChannel *
lw_plot_get_keys (const LwPlot *self)
{
  return self->is_on_layer ? self->correction : self->curve;
}

double
lw_plot_sample (const LwPlot *self, double time)
{
  return lw_channel_sample (self->is_on_layer || self->curve == NULL ? self->channel : self->curve,
                            time);
}

static double
get_key_y (const LwPlot *self, gsize key)
{
  return lw_value_axis_to_y (
    self->axis, self->is_on_layer ? lw_channel_sample (self->channel, self->correction->times[key])
                                  : self->curve->values[key]);
}

gboolean
lw_plot_has_key_in_rows (const LwPlot *self, gsize key, LwRange rows)
{
  double y = get_key_y (self, key);

  return y >= rows.start && y <= rows.end;
}

/* Keys are judged with their neighbours, so that a capture's uneven frames come and go together. */
static gboolean
shows_key (const LwChannel *keys, gsize key, double scale)
{
  gboolean is_sampled = keys->keying == LW_KEYS_SAMPLED;
  gsize first = is_sampled ? 0 : MAX (key, 1) - 1;
  gsize last = is_sampled ? keys->n_keys - 1 : MIN (key + 1, keys->n_keys - 1);

  return (keys->times[last] - keys->times[first]) * scale
         >= LEAST_KEY_GAP * (double) (last - first);
}

/* The keys within @times, or none if they are frames too close to show. */
static LwKeySpan
find_keys (const LwChannel *keys, LwRange times, double scale)
{
  if (keys == NULL || (keys->keying == LW_KEYS_SAMPLED && !shows_key (keys, 0, scale)))
    return (LwKeySpan){ 0 };

  return lw_channel_find_keys (keys, times);
}

double
lw_plot_pick_key (const LwPlot *self, double scale, const LwPointer *pointer, double *time)
{
  const LwChannel *keys = lw_plot_get_keys (self);
  double reach = LW_PLOT_REACH / scale;
  LwKeySpan span =
    find_keys (keys, (LwRange){ pointer->time - reach, pointer->time + reach }, scale);
  double nearest = INFINITY;

  for (gsize i = span.first; i < span.end; i++)
    {
      double distance =
        hypot ((keys->times[i] - pointer->time) * scale, get_key_y (self, i) - pointer->y);

      if (distance < MIN (nearest, LW_PLOT_REACH) && shows_key (keys, i, scale))
        {
          nearest = distance;
          *time = keys->times[i];
        }
    }

  return nearest;
}

LwRange
lw_plot_find_columns (const LwTile *tile, LwRange times)
{
  double first = ceil (lw_tile_time_to_x (tile, times.start) * tile->density);
  double end = ceil (lw_tile_time_to_x (tile, times.end) * tile->density);

  return (LwRange){ CLAMP (first, 0, tile->n_columns), CLAMP (end, 0, tile->n_columns) };
}

LwPlotWalk
lw_plot_walk_begin (const LwChannel *channel, LwValueAxis axis, const LwTile *tile, int column)
{
  double start = lw_tile_get_column_time (tile, column);

  return (LwPlotWalk){ channel, axis, lw_times_search (channel->times, channel->n_keys, start),
                       lw_channel_sample (channel, start) };
}

/* Samples among the keys next to the walk's, since a search of them all is most of a tile's cost.
 */
static double
sample_nearby (const LwPlotWalk *walk, double time)
{
  LwChannel nearby = *walk->channel;
  gsize first = MAX (walk->key, 1) - 1;

  nearby.times += first;
  nearby.values += first;
  nearby.n_keys = MIN (nearby.n_keys - first, 3);

  return lw_channel_sample (&nearby, time);
}

LwRange
lw_plot_walk_column (LwPlotWalk *walk, const LwTile *tile, int column)
{
  const LwChannel *channel = walk->channel;
  LwRange times = { lw_tile_get_column_time (tile, column),
                    lw_tile_get_column_time (tile, column + 1) };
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

  return (LwRange){ lw_value_axis_to_y (walk->axis, most) * tile->density,
                    lw_value_axis_to_y (walk->axis, least) * tile->density };
}

/* Fills a diamond on each key within @times. The x of time 0 is minus @left. */
static void
draw_keys (const LwPlot *self, cairo_t *cr, LwRange times, double scale, double left, double radius)
{
  const LwChannel *keys = lw_plot_get_keys (self);
  LwKeySpan span = find_keys (keys, times, scale);

  for (gsize i = span.first; i < span.end; i++)
    {
      double x = keys->times[i] * scale - left;
      double y = get_key_y (self, i);

      if (!shows_key (keys, i, scale) || fabs (y) > G_MAXINT16)
        continue;

      cairo_move_to (cr, x - radius, y);
      cairo_line_to (cr, x, y - radius);
      cairo_line_to (cr, x + radius, y);
      cairo_line_to (cr, x, y + radius);
      cairo_close_path (cr);
    }

  cairo_fill (cr);
}

static LwRange
get_tile_times (const LwTile *tile, double margin)
{
  return (LwRange){ lw_tile_x_to_time (tile, -margin),
                    lw_tile_x_to_time (tile, LW_TILE_WIDTH + margin) };
}

void
lw_plot_paint_keys (const LwPlot *self, LwTile *tile, double radius, GdkRGBA color)
{
  gdk_cairo_set_source_rgba (tile->cr, &color);
  draw_keys (self, tile->cr, get_tile_times (tile, radius), tile->scale, tile->left, radius);
}

void
lw_plot_paint_corrected (const LwPlot *self, LwTile *tile, double y, GdkRGBA color)
{
  const LwChannel *keys = self->correction;
  LwKeySpan span;

  if (keys == NULL)
    return;

  span = lw_channel_find_keys (keys, get_tile_times (tile, 0));
  for (gsize i = MAX (span.first, 1); i <= span.end && i < keys->n_keys; i++)
    {
      double left = floor (MAX (lw_tile_time_to_x (tile, keys->times[i - 1]), 0));
      double right = ceil (MIN (lw_tile_time_to_x (tile, keys->times[i]), LW_TILE_WIDTH));

      if (keys->values[i - 1] != 0 || keys->values[i] != 0)
        cairo_rectangle (tile->cr, left, y, right - left, CORRECTED_HEIGHT);
    }

  gdk_cairo_set_source_rgba (tile->cr, &color);
  cairo_fill (tile->cr);
}

/* Cuts @times down to what is in view, and returns whether any is. */
static gboolean
find_band (LwLane *lane, LwRange *times, graphene_rect_t *band)
{
  LwViewport *viewport = lw_lane_get_viewport (lane);
  LwRange visible = lw_viewport_get_visible (viewport);

  *times = (LwRange){ MAX (times->start, visible.start), MIN (times->end, visible.end) };
  *band = GRAPHENE_RECT_INIT (
    round (lw_viewport_time_to_x (viewport, times->start)) - LW_PLOT_REACH, 0,
    round ((times->end - times->start) * lw_viewport_get_scale (viewport)) + 2 * LW_PLOT_REACH,
    gtk_widget_get_height (GTK_WIDGET (lane)));

  return times->start <= times->end;
}

void
lw_plot_snapshot_band (LwLane *lane, GtkSnapshot *snapshot, LwRange times, GdkRGBA color)
{
  graphene_rect_t band;

  if (find_band (lane, &times, &band))
    gtk_snapshot_append_color (snapshot, &color, &band);
}

void
lw_plot_snapshot_selected (
  const LwPlot *self, LwLane *lane, GtkSnapshot *snapshot, LwRange times, double radius)
{
  LwViewport *viewport = lw_lane_get_viewport (lane);
  GdkRGBA color = lw_palette_get (LW_COLOR_TEXT);
  graphene_rect_t band;
  cairo_t *cr;

  if (!find_band (lane, &times, &band))
    return;

  cr = gtk_snapshot_append_cairo (snapshot, &band);
  gdk_cairo_set_source_rgba (cr, &color);
  draw_keys (self, cr, times, lw_viewport_get_scale (viewport), lw_viewport_get_offset (viewport),
             radius);
  cairo_destroy (cr);
}

void
lw_format_value (const LwChannel *channel, double value, gboolean is_change, char *text, gsize size)
{
  double shown = value / lw_channel_get_edit_unit (channel);
  const char *sign = is_change && shown > 0 ? "+" : "";

  /* Rounding first, and adding zero, keeps a tiny negative from showing its sign. */
  if (lw_channel_is_angle (channel))
    g_snprintf (text, size, "%s%.1f°", sign, round (shown * 10) / 10 + 0.0);
  else
    g_snprintf (text, size, fabs (shown) < 10 ? "%s%.2f" : "%s%.3g", sign,
                round (shown * 100) / 100 + 0.0);
}
