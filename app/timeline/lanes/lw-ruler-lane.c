#include "timeline/lanes/lw-ruler-lane.h"

#include <math.h>

#include "model/lw-i18n.h"

#define MAX_LABEL_WIDTH 90

struct _LwRulerLane
{
  LwLane parent_instance;
};

G_DEFINE_FINAL_TYPE (LwRulerLane, lw_ruler_lane, LW_TYPE_LANE)

char *
lw_format_clock (double seconds, int decimals)
{
  double unit = pow (10, decimals);
  double rounded = round (seconds * unit) / unit;
  int minutes = rounded / 60;
  int width = decimals > 0 ? 3 + decimals : 2;

  if (minutes >= 60)
    return g_strdup_printf ("%d:%02d:%0*.*f", minutes / 60, minutes % 60, width, decimals,
                            rounded - 60.0 * minutes);

  return g_strdup_printf ("%d:%0*.*f", minutes, width, decimals, rounded - 60.0 * minutes);
}

char *
lw_format_timecode (gint64 frame, int base)
{
  int seconds = (int) (frame / base);

  return g_strdup_printf ("%02d:%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60,
                          (int) (frame % base));
}

char *
lw_format_time (LwViewport *viewport, double time, double step)
{
  LwTimeDisplay display = lw_viewport_get_time_display (viewport);
  gint64 frame = lw_rate_get_frame (lw_viewport_get_rate (viewport), time, LW_ROUND_NEAREST);

  if (display == LW_TIME_FRAMES)
    return g_strdup_printf ("%" G_GINT64_FORMAT, frame + lw_viewport_get_first_frame (viewport));
  if (display == LW_TIME_TIMECODE)
    return lw_format_timecode (frame, lw_viewport_get_timecode_base (viewport));

  return lw_format_clock (time, step >= 1 ? 0 : step >= 0.1 ? 1 : step >= 0.01 ? 2 : 3);
}

static void
lw_ruler_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  LwViewport *viewport = lw_lane_get_viewport (lane);
  LwTicks ticks = lw_viewport_get_ticks (viewport);
  double minor = ticks.major / ticks.n_minor;
  double duration = lw_viewport_get_duration (viewport);
  double end = MIN (duration, lw_tile_x_to_time (tile, LW_TILE_WIDTH));
  GdkRGBA color = lw_palette_get (LW_COLOR_DIM_TEXT);

  /* A label that begins in the tile before reaches into this one. */
  for (gint64 mark = MAX (0, lw_tile_x_to_time (tile, -MAX_LABEL_WIDTH) / minor);
       mark * minor <= end; mark++)
    {
      gboolean is_major = mark % ticks.n_minor == 0;
      double x = floor (lw_tile_time_to_x (tile, mark * minor));
      double length = is_major ? 13 : 4;

      cairo_set_source_rgba (tile->cr, color.red, color.green, color.blue, is_major ? 0.7 : 0.45);
      cairo_rectangle (tile->cr, x, tile->height - length, 1, length);
      cairo_fill (tile->cr);

      if (is_major)
        {
          g_autofree char *label = lw_format_time (viewport, mark * minor, ticks.major);
          g_autoptr (PangoLayout) layout = lw_lane_create_layout (lane, label, -1, LW_TEXT_SMALL);
          int width;

          pango_layout_get_pixel_size (layout, &width, NULL);
          if (x + width < lw_tile_time_to_x (tile, duration) + 4)
            lw_tile_draw_text (tile, layout, x + 5, 4, color);
        }
    }
}

static void
lw_ruler_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwViewport *viewport = lw_lane_get_viewport (lane);
  g_autofree char *length = lw_format_clock (lw_viewport_get_duration (viewport), 2);
  g_autofree char *text =
    g_strdup_printf (_ ("%s at %g fps"), length, lw_rate_get_fps (lw_viewport_get_rate (viewport)));

  lw_lane_snapshot_text (
    lane, snapshot, text, GRAPHENE_POINT_INIT (LW_LANE_PADDING, LW_RULER_HEIGHT / 2.0f),
    LW_LANE_HEADER_WIDTH - 2 * LW_LANE_PADDING, LW_TEXT_SMALL, lw_palette_get (LW_COLOR_DIM_TEXT));
}

static void
lw_ruler_lane_class_init (LwRulerLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  lane_class->height = LW_RULER_HEIGHT;
  lane_class->is_plain = TRUE;
  lane_class->paint_tile = lw_ruler_lane_paint_tile;
  lane_class->snapshot_header = lw_ruler_lane_snapshot_header;
}

static void
lw_ruler_lane_init (LwRulerLane *self)
{
  lw_lane_set_title (LW_LANE (self), _ ("Ruler"));
}
