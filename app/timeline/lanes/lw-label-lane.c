#include "timeline/lanes/lw-label-lane.h"

#include <math.h>

#define HEIGHT 24
#define MIN_HEIGHT 18
#define INSET 2
#define TEXT_INDENT 5
#define MAX_TEXT_WIDTH 200
#define MAX_BLOCK_TEXT_WIDTH 2000
#define MAX_TEXT_BYTES 2000 /* more than that width can show */

/* How near to an edge the pointer must be, in pixels. */
#define REACH 5

typedef struct
{
  double start; /* first, so that labels sort as doubles */
  double end;
  const char *text;
  LwLabelStyle style;
  guint index;
} Label;

typedef struct
{
  GArray *labels; /* of Label, by start */
  GStringChunk *texts;
} LwLabelLanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LwLabelLane, lw_label_lane, LW_TYPE_LANE)

static LwLabelLanePrivate *
get_private (LwLabelLane *self)
{
  return lw_label_lane_get_instance_private (self);
}

/* Past the last label lies one that never begins. */
static const Label *
get_label (LwLabelLane *self, guint place)
{
  static const Label never = { INFINITY, INFINITY, "" };
  GArray *labels = get_private (self)->labels;

  return place < labels->len ? &g_array_index (labels, Label, place) : &never;
}

void
lw_label_lane_begin (LwLabelLane *self)
{
  g_array_set_size (get_private (self)->labels, 0);
  g_string_chunk_clear (get_private (self)->texts);
}

void
lw_label_lane_add (LwLabelLane *self, LwRange range, const char *text, LwLabelStyle style)
{
  LwLabelLanePrivate *priv = get_private (self);
  Label label = { range.start, range.end, g_string_chunk_insert (priv->texts, text), style,
                  priv->labels->len };

  g_array_append_val (priv->labels, label);
}

void
lw_label_lane_end (LwLabelLane *self)
{
  g_array_sort (get_private (self)->labels, lw_compare_doubles);
  lw_lane_invalidate (LW_LANE (self));
}

/* Measuring */

static double
get_scale (LwLabelLane *self)
{
  return lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));
}

/* The pixels that the text of the label at @place may take. */
static double
get_room (LwLabelLane *self, guint place)
{
  const Label *label = get_label (self, place);
  double end = get_label (self, place + 1)->start;

  if (label->style == LW_LABEL_BLOCK)
    end = MIN (end, label->end);

  return MIN ((end - label->start) * get_scale (self) - TEXT_INDENT - 2,
              label->style == LW_LABEL_BLOCK ? MAX_BLOCK_TEXT_WIDTH : MAX_TEXT_WIDTH);
}

/* Returns %NULL if none of the text fits. */
static PangoLayout *
create_text (LwLabelLane *self, guint place, int *width, int *height)
{
  double room = get_room (self, place);
  const char *whole = get_label (self, place)->text;
  g_autoptr (PangoLayout) layout = NULL;
  g_autofree char *text = NULL;

  if (room < 6)
    return NULL;

  /* One phrase may be an hour's speech, all of which Pango would shape. */
  text = g_utf8_make_valid (whole, (gssize) strnlen (whole, MAX_TEXT_BYTES));
  layout = lw_lane_create_layout (LW_LANE (self), text, room >= 30 ? room : -1, LW_TEXT_SMALL);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, width, height);

  return *width <= room ? g_steal_pointer (&layout) : NULL;
}

/* The time at which an instant's text ends, or else the label. */
static double
get_shown_end (LwLabelLane *self, guint place)
{
  const Label *label = get_label (self, place);
  int width = 0, height = 0;
  g_autoptr (PangoLayout) layout =
    label->end == label->start ? create_text (self, place, &width, &height) : NULL;

  return layout != NULL ? label->start + (width + 2 * TEXT_INDENT) / get_scale (self) : label->end;
}

/* Finding */

static gboolean
is_selected (LwLabelLane *self, const Label *label)
{
  LwLabelLaneClass *klass = LW_LABEL_LANE_GET_CLASS (self);

  return klass->is_selected != NULL && klass->is_selected (self, label->index);
}

/* A short block keeps its middle third for being moved whole. */
static double
get_edge_distance (const Label *label, LwLabelPart edge, double time)
{
  double inward = edge == LW_LABEL_START ? time - label->start : label->end - time;
  double length = label->end - label->start;

  if (length == 0)
    return edge == LW_LABEL_START ? fabs (inward) : INFINITY;

  return inward > length / 3 ? INFINITY : fabs (inward);
}

/* Of two edges in one place, that of the label under the pointer wins. */
static LwLabelPart
find_edge (LwLabelLane *self, double time, guint *index)
{
  static const LwLabelPart edges[] = { LW_LABEL_START, LW_LABEL_END };
  double pixel = 1 / get_scale (self);
  double nearest = REACH * pixel;
  LwLabelPart part = LW_LABEL_NOWHERE;

  for (guint place = 0; get_label (self, place)->start <= time + REACH * pixel; place++)
    for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
      {
        const Label *label = get_label (self, place);
        gboolean is_under = label->start <= time && time < label->end;
        double distance = get_edge_distance (label, edges[i], time) + (is_under ? 0 : pixel / 100)
                          + (label->style == LW_LABEL_FIXED_PIN ? pixel : 0);

        if (distance <= nearest)
          {
            nearest = distance;
            part = edges[i];
            *index = label->index;
          }
      }

  return part;
}

LwLabelPart
lw_label_lane_find (LwLabelLane *self, double time, guint *index)
{
  guint edge_index = 0;
  LwLabelPart edge = find_edge (self, time, &edge_index);
  const Label *under = NULL;

  for (guint place = 0; get_label (self, place)->start <= time; place++)
    {
      const Label *label = get_label (self, place);
      gboolean is_last = get_label (self, place + 1)->start > time;

      if (time < (is_last ? get_shown_end (self, place) : label->end))
        under = label;
    }

  if (edge != LW_LABEL_NOWHERE
      && (under == NULL || under->style != LW_LABEL_BLOCK || under->index == edge_index))
    {
      *index = edge_index;
      return edge;
    }
  if (under == NULL)
    return LW_LABEL_NOWHERE;

  *index = under->index;
  return LW_LABEL_INSIDE;
}

/* Drawing */

static void
paint_pin (LwTile *tile, const Label *label, double left, GdkRGBA color)
{
  if (label->style == LW_LABEL_PIN)
    {
      lw_tile_fill_block (tile, left - 1, left + 2, INSET, color);
      return;
    }

  gdk_cairo_set_source_rgba (tile->cr, &color);
  for (int y = INSET; y < tile->height - INSET; y += 4)
    cairo_rectangle (tile->cr, left - 1, y, 2, 2);
  cairo_fill (tile->cr);
}

static void
paint_label (LwLabelLane *self, LwTile *tile, guint place, double left)
{
  const Label *label = get_label (self, place);
  gboolean is_fixed = label->style == LW_LABEL_FIXED_PIN;
  double right = round (lw_tile_time_to_x (tile, label->end));
  GdkRGBA pin = lw_palette_get (is_fixed ? LW_COLOR_DIM_TEXT : LW_COLOR_EVENT);
  g_autoptr (PangoLayout) layout = NULL;
  int width = 0, height = 0;

  if (right > 0 && right - left > 2)
    lw_tile_fill_block (tile, left, right - 1, INSET,
                        label->style == LW_LABEL_BLOCK ? lw_palette_get (LW_COLOR_WORD)
                                                       : lw_color_with_alpha (pin, 0.2f));
  if (label->style != LW_LABEL_BLOCK && left > -2)
    paint_pin (tile, label, left, pin);

  if (left + TEXT_INDENT + get_room (self, place) > 0)
    layout = create_text (self, place, &width, &height);
  if (layout != NULL)
    lw_tile_draw_text (tile, layout, left + TEXT_INDENT, (tile->height - height) / 2.0,
                       lw_palette_get (is_fixed ? LW_COLOR_DIM_TEXT : LW_COLOR_TEXT));
}

static double
get_left (LwLabelLane *self, const LwTile *tile, guint place)
{
  return round (lw_tile_time_to_x (tile, get_label (self, place)->start));
}

static void
lw_label_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  LwLabelLane *self = LW_LABEL_LANE (lane);
  double left = get_left (self, tile, 0);

  for (guint place = 0; left <= LW_TILE_WIDTH; place++)
    {
      double next = get_left (self, tile, place + 1);

      if (next > left || lw_tile_time_to_x (tile, get_label (self, place)->end) > left + 2)
        paint_label (self, tile, place, left);
      left = next;
    }
}

static void
snapshot_outline (GtkSnapshot *snapshot, float left, float right, float height)
{
  GdkRGBA color = lw_palette_get (LW_COLOR_TEXT);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline,
                                   &GRAPHENE_RECT_INIT (left, 1, right - left, height - 3), 4);
  gtk_snapshot_append_border (snapshot, &outline, (float[4]){ 2, 2, 2, 2 },
                              (GdkRGBA[4]){ color, color, color, color });
}

static void
lw_label_lane_snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  LwLabelLane *self = LW_LABEL_LANE (lane);
  LwViewport *viewport = lw_lane_get_viewport (lane);
  LwRange visible = lw_viewport_get_visible (viewport);
  double earliest = visible.start - MAX_TEXT_WIDTH / get_scale (self);
  double width = gtk_widget_get_width (GTK_WIDGET (self));
  double drawn = -INFINITY;

  for (guint place = 0; get_label (self, place)->start <= visible.end; place++)
    {
      const Label *label = get_label (self, place);
      double left, right;

      if (label->end < earliest || !is_selected (self, label))
        continue;

      left = round (lw_viewport_time_to_x (viewport, label->start))
             - (label->style == LW_LABEL_BLOCK ? 0 : 4);
      right = MAX (round (lw_viewport_time_to_x (viewport, get_shown_end (self, place))), left + 9);

      /* Zoomed far out, many labels share a pixel. */
      if (right > 0 && right != drawn)
        snapshot_outline (snapshot, MAX (left, -10), MIN (right, width),
                          gtk_widget_get_height (GTK_WIDGET (self)));
      drawn = right;
    }
}

static void
lw_label_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  lw_lane_snapshot_text (
    lane, snapshot, lw_lane_get_title (lane),
    GRAPHENE_POINT_INIT (LW_LANE_PADDING, gtk_widget_get_height (GTK_WIDGET (lane)) / 2.0f),
    LW_LANE_HEADER_WIDTH - 2 * LW_LANE_PADDING, LW_TEXT_SMALL, lw_palette_get (LW_COLOR_DIM_TEXT));
}

static void
lw_label_lane_finalize (GObject *object)
{
  LwLabelLanePrivate *priv = get_private (LW_LABEL_LANE (object));

  g_array_unref (priv->labels);
  g_string_chunk_free (priv->texts);

  G_OBJECT_CLASS (lw_label_lane_parent_class)->finalize (object);
}

static void
lw_label_lane_class_init (LwLabelLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_label_lane_finalize;
  lane_class->height = HEIGHT;
  lane_class->min_height = MIN_HEIGHT;
  lane_class->paint_tile = lw_label_lane_paint_tile;
  lane_class->snapshot_overlay = lw_label_lane_snapshot_overlay;
  lane_class->snapshot_header = lw_label_lane_snapshot_header;
}

static void
lw_label_lane_init (LwLabelLane *self)
{
  get_private (self)->labels = g_array_new (FALSE, FALSE, sizeof (Label));
  get_private (self)->texts = g_string_chunk_new (1024);
}
