#include "timeline/lw-curve-lane.h"

#include <math.h>

#define HEIGHT 32
#define INDENT 20
#define VALUE_WIDTH 42
#define INSET 3
#define LINE_WIDTH 1.4
#define IDLE_LEVEL 0.01

struct _LwCurveLane
{
  LwLane parent_instance;

  LwChannel *channel;
  LwRegion region;
  double bottom; /* the values at the lane's edges */
  double top;
  gboolean is_idle;
  char value[16]; /* as last drawn */
};

G_DEFINE_FINAL_TYPE (LwCurveLane, lw_curve_lane, LW_TYPE_LANE)

/* Captured weights often stay low, so a lane may reach only to a half or a quarter. That only
 * ever grows, or a slider that lowers a curve would seem to do nothing. Angles are centred. */
static void
choose_scale (LwCurveLane *self)
{
  LwExtent extent = lw_channel_get_extent (self->channel);
  double reach = MAX (extent.max, -extent.min);

  self->is_idle = reach < IDLE_LEVEL;
  if (self->channel->kind == LW_CHANNEL_WEIGHT)
    reach = extent.max <= 0.2 ? 0.25 : extent.max <= 0.45 ? 0.5 : MAX (1, extent.max);

  self->top = MAX (self->top, MAX (reach, 0.15));
  self->bottom = lw_channel_is_angle (self->channel) ? -self->top : MIN (0, extent.min);
}

void
lw_curve_lane_set_channel (LwCurveLane *self,
                           const LwChannel *channel,
                           LwRegion region,
                           gboolean is_partial)
{
  g_autoptr (LwChannel) old = self->channel;

  self->channel = lw_channel_ref (channel);
  if (channel == old && region == self->region)
    return;

  self->region = region;
  if (!is_partial || old == NULL)
    choose_scale (self);
  if (old == NULL)
    lw_lane_set_title (LW_LANE (self), channel->name);
  lw_lane_invalidate (LW_LANE (self));
}

gboolean
lw_curve_lane_is_idle (LwCurveLane *self)
{
  return self->is_idle;
}

static double
get_row (LwCurveLane *self, const LwTile *tile, double value)
{
  double inset = INSET * tile->density;

  return inset + (self->top - value) / (self->top - self->bottom) * (tile->n_rows - 1.5 * inset);
}

/* Each column shows the least and the most that the curve reaches within it. */
static void
lw_curve_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  const LwChannel *channel = self->channel;
  GdkRGBA line = lw_palette_get_region (self->region);
  GdkRGBA fill = lw_color_with_alpha (line, 0.22f);
  double duration = lw_viewport_get_duration (lw_lane_get_viewport (lane));
  double half_line = LINE_WIDTH * tile->density / 2;
  double zero = get_row (self, tile, 0);
  double value = lw_channel_sample (channel, lw_tile_get_column_time (tile, 0));
  gsize key = lw_times_search (channel->times, channel->n_keys, lw_tile_get_column_time (tile, 0));

  for (int column = 0; column < tile->n_columns; column++)
    {
      double start = lw_tile_get_column_time (tile, column);
      double end = lw_tile_get_column_time (tile, column + 1);
      double next = lw_channel_sample (channel, end);
      double least = MIN (value, next);
      double most = MAX (value, next);
      double top, bottom;

      for (; key < channel->n_keys && channel->times[key] < end; key++)
        if (channel->times[key] > start)
          {
            least = MIN (least, channel->values[key]);
            most = MAX (most, channel->values[key]);
          }

      value = next;
      if (start < 0 || start >= duration)
        continue;

      top = get_row (self, tile, most);
      bottom = get_row (self, tile, least);
      lw_tile_fill_column (tile, column, MIN (top, zero), MAX (bottom, zero), &fill);
      lw_tile_fill_column (tile, column, top - half_line, bottom + half_line, &line);
    }
}

static void
format_value (LwCurveLane *self, char *text, gsize size)
{
  double value = lw_channel_sample (
    self->channel, lw_viewport_get_playhead (lw_lane_get_viewport (LW_LANE (self))));

  if (self->channel->kind == LW_CHANNEL_RADIANS)
    value *= 180 / G_PI;

  /* Rounding first, and adding zero, keeps a tiny negative from showing its sign. */
  if (lw_channel_is_angle (self->channel))
    g_snprintf (text, size, "%.1f°", round (value * 10) / 10 + 0.0);
  else
    g_snprintf (text, size, fabs (value) < 10 ? "%.2f" : "%.3g", round (value * 100) / 100 + 0.0);
}

static void
lw_curve_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  int value_x = LW_LANE_HEADER_WIDTH - VALUE_WIDTH - 8;
  const char *name = self->channel->name;

  if (g_str_has_prefix (name, "blendShapes."))
    name = strchr (name, '.') + 1;

  if (self->channel->kind == LW_CHANNEL_WEIGHT && self->top < 1)
    lw_lane_snapshot_text (lane, snapshot, self->top == 0.5 ? "½" : "¼",
                           GRAPHENE_POINT_INIT (LW_LANE_HEADER_WIDTH + 1, 8), -1, LW_TEXT_SMALL,
                           lw_palette_get (LW_COLOR_DIM_TEXT));

  format_value (self, self->value, sizeof self->value);
  lw_lane_snapshot_text (lane, snapshot, name, GRAPHENE_POINT_INIT (INDENT, HEIGHT / 2.0f),
                         value_x - INDENT + 12, LW_TEXT_PLAIN, lw_palette_get (LW_COLOR_TEXT));
  lw_lane_snapshot_text (lane, snapshot, self->value, GRAPHENE_POINT_INIT (value_x, HEIGHT / 2.0f),
                         VALUE_WIDTH, LW_TEXT_SMALL | LW_TEXT_RIGHT,
                         lw_palette_get (LW_COLOR_DIM_TEXT));
}

static void
on_playhead_moved (LwCurveLane *self)
{
  char value[sizeof self->value];

  if (!lw_lane_is_in_view (LW_LANE (self)))
    return;

  format_value (self, value, sizeof value);
  if (!g_str_equal (value, self->value))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
lw_curve_lane_constructed (GObject *object)
{
  G_OBJECT_CLASS (lw_curve_lane_parent_class)->constructed (object);

  g_signal_connect_object (lw_lane_get_viewport (LW_LANE (object)), "marks-moved",
                           G_CALLBACK (on_playhead_moved), object, G_CONNECT_SWAPPED);
}

static void
lw_curve_lane_finalize (GObject *object)
{
  g_clear_pointer (&LW_CURVE_LANE (object)->channel, lw_channel_unref);

  G_OBJECT_CLASS (lw_curve_lane_parent_class)->finalize (object);
}

static void
lw_curve_lane_class_init (LwCurveLaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  object_class->constructed = lw_curve_lane_constructed;
  object_class->finalize = lw_curve_lane_finalize;
  lane_class->height = HEIGHT;
  lane_class->paint_tile = lw_curve_lane_paint_tile;
  lane_class->snapshot_header = lw_curve_lane_snapshot_header;
}

static void
lw_curve_lane_init (LwCurveLane *self)
{
}
