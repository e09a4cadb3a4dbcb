#include "timeline/cues/lw-cue-lane.h"

#include <math.h>

#include "bake/mouth/lw-shape-map.h"
#include "model/lw-i18n.h"
#include "timeline/cues/lw-cue-grip.h"

#define HEIGHT 52
#define MIN_HEIGHT 43
#define NAME_HEIGHT 15
#define INSET 3
#define MOUTH_WIDTH LW_MOUTH_WIDTH
#define MOUTH_HEIGHT LW_MOUTH_HEIGHT
#define MARK_SIZE 5
#define FADED 0.5f
#define MIN_MOUTH_WIDTH 15
#define MIN_TEXT_WIDTH 7
#define MOST_CONDENSED 0.7

/* Narrower cues are drawn as plain stripes. */
#define MIN_BLOCK_WIDTH 4

/* A long cue keeps its name and mouth near its start: within the first, unless the name needs more.
 */
#define CONTENT_WIDTH 64
#define MAX_CONTENT_WIDTH 256
#define NAME_PADDING 6

struct _LwCueLane
{
  LwLane parent_instance;

  LwHeldVoice *held;
  const LwVoice *voice; /* the shown one of that */
  gboolean is_active;
  gboolean is_overruled; /* by the curves */
  LwCueGrip grip;
  const LwCue *pressed; /* the mark of a dropped cue of @held; nullable */
};

G_DEFINE_FINAL_TYPE (LwCueLane, lw_cue_lane, LW_TYPE_LANE)

void
lw_cue_lane_update (LwCueLane *self, const LwDocument *document)
{
  g_autoptr (LwHeldVoice) old = self->held;
  gboolean was_active = self->is_active;

  self->held =
    lw_held_voice_ref (lw_cue_selection_get_held (self->grip.selection, self->grip.index));
  self->voice = self->held->shown;
  self->pressed = NULL;
  self->is_active = self->held->source == lw_document_get_active_voice (document, NULL);
  self->is_overruled =
    document->channels->len > 0 && lw_settings_get_number (document->recipe, "cue-amount") == 0;

  lw_lane_set_title (LW_LANE (self), self->voice->name);
  lw_lane_invalidate (LW_LANE (self));
  if (self->is_active && !was_active)
    lw_lane_reveal (LW_LANE (self));
}

/* A voice that moves no mouth fades, but for its names. */
static float
get_strength (LwCueLane *self)
{
  return self->is_active && !self->is_overruled ? 1 : FADED;
}

/* The height that pictures have above the names. */
static double
get_picture_height (const LwTile *tile)
{
  return tile->height - 2 * INSET - NAME_HEIGHT - 4;
}

static void
paint_mouth (LwTile *tile, cairo_surface_t *mouth, double alpha, double centre, double room)
{
  double size = MIN (get_picture_height (tile) / MOUTH_HEIGHT, room / MOUTH_WIDTH);

  if (room < MIN_MOUTH_WIDTH)
    return;

  cairo_save (tile->cr);
  cairo_translate (tile->cr, round (centre - size * MOUTH_WIDTH / 2),
                   round (INSET + 3 + (get_picture_height (tile) - MOUTH_HEIGHT * size) / 2));
  cairo_scale (tile->cr, size, size);
  cairo_set_source_surface (tile->cr, mouth, 0, 0);
  cairo_paint_with_alpha (tile->cr, alpha);
  cairo_restore (tile->cr);
}

/* A name a little too wide for its block is condensed. */
static void
paint_text (LwCueLane *self,
            LwTile *tile,
            const char *text,
            graphene_point_t centre,
            double room,
            LwColor color)
{
  g_autoptr (PangoLayout) layout = lw_lane_create_layout (
    LW_LANE (self), text, room >= 36 ? room : -1, LW_TEXT_SMALL | LW_TEXT_BOLD);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (width * MOST_CONDENSED > room || width == 0)
    return;

  cairo_save (tile->cr);
  cairo_translate (tile->cr, roundf (centre.x), 0);
  cairo_scale (tile->cr, MIN (1, room / width), 1);
  lw_tile_draw_text (tile, layout, -width / 2.0, centre.y - height / 2.0, lw_palette_get (color));
  cairo_restore (tile->cr);
}

/* A block too narrow for a mouth has its name on end, so that colour is not all that tells it. */
static void
paint_upright_text (LwCueLane *self, LwTile *tile, const char *text, double centre, double room)
{
  g_autoptr (PangoLayout) layout =
    lw_lane_create_layout (LW_LANE (self), text, -1, LW_TEXT_SMALL | LW_TEXT_BOLD);
  PangoRectangle ink;
  double size;

  pango_layout_get_pixel_extents (layout, &ink, NULL);
  size =
    MIN (1, MIN (room / MAX (ink.height, 1), (tile->height - 4.0 * INSET) / MAX (ink.width, 1)));

  cairo_save (tile->cr);
  cairo_translate (tile->cr, centre, tile->height - 2 * INSET - 1);
  cairo_rotate (tile->cr, -G_PI_2);
  cairo_scale (tile->cr, size, size);
  lw_tile_draw_text (tile, layout, 0, -ink.y - ink.height / 2.0, lw_palette_get (LW_COLOR_TEXT));
  cairo_restore (tile->cr);
}

static gboolean
is_extra (LwCueLane *self, const char *shape)
{
  return lw_mouths_is_extra (lw_editor_get_mouths (lw_lane_get_editor (LW_LANE (self))),
                             self->voice, shape);
}

/* The viseme whose colour @shape has. A drawing that needs none passes for an open mouth. */
static LwViseme
get_look (LwCueLane *self, const char *shape)
{
  LwViseme viseme = lw_shape_map_get (&self->held->map, self->voice, shape);

  return viseme == LW_VISEME_UNKNOWN && is_extra (self, shape) ? LW_VISEME_AA : viseme;
}

static GdkRGBA
get_fill (LwViseme viseme)
{
  return viseme == LW_VISEME_UNKNOWN
           ? lw_color_with_alpha (lw_palette_get (LW_COLOR_WARNING), 0.25f)
           : lw_palette_get_viseme (viseme);
}

/* A small arrowhead, which points up at where each dropped cue began. */
static void
paint_dropped (LwCueLane *self, LwTile *tile)
{
  GdkRGBA fill = lw_palette_get (LW_COLOR_WARNING);
  double last = -INFINITY;

  for (guint i = 0; i < self->held->dropped->len; i++)
    {
      double x =
        round (lw_tile_time_to_x (tile, g_array_index (self->held->dropped, LwCue, i).start));

      if (x < -MARK_SIZE || x == last)
        continue;
      if (x > LW_TILE_WIDTH + MARK_SIZE)
        break;

      cairo_move_to (tile->cr, x, tile->height - MARK_SIZE - 1);
      cairo_rel_line_to (tile->cr, MARK_SIZE, MARK_SIZE + 1);
      cairo_rel_line_to (tile->cr, -2 * MARK_SIZE, 0);
      cairo_close_path (tile->cr);
      last = x;
    }

  gdk_cairo_set_source_rgba (tile->cr, &fill);
  cairo_fill (tile->cr);
}

/* The dropped cue whose mark is at that place, or %NULL. */
static const LwCue *
find_mark (LwCueLane *self, double time, double y)
{
  const LwCue *cue = y >= gtk_widget_get_height (GTK_WIDGET (self)) - 2 * MARK_SIZE
                       ? lw_held_voice_find_dropped (self->held, time)
                       : NULL;
  double reach = MARK_SIZE / lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));

  return cue != NULL && fabs (cue->start - time) <= reach ? cue : NULL;
}

/* How much of a block of @width its name and mouth take. */
static double
get_room (LwCueLane *self, const LwTile *tile, const char *shape, double width)
{
  double least =
    MAX (CONTENT_WIDTH, get_picture_height (tile) * MOUTH_WIDTH / MOUTH_HEIGHT + 2 * NAME_PADDING);
  g_autoptr (PangoLayout) layout = NULL;
  int name_width;

  if (width <= least)
    return width;

  layout = lw_lane_create_layout (LW_LANE (self), shape, -1, LW_TEXT_SMALL | LW_TEXT_BOLD);
  pango_layout_get_pixel_size (layout, &name_width, NULL);

  return MIN (width, MAX (least, MIN (name_width + 2 * NAME_PADDING, MAX_CONTENT_WIDTH)));
}

static void
paint_cue (LwCueLane *self, LwTile *tile, const LwCue *cue, double left, double right)
{
  LwMouths *mouths = lw_editor_get_mouths (lw_lane_get_editor (LW_LANE (self)));
  LwViseme viseme = get_look (self, cue->shape);
  GdkRGBA fill = lw_color_with_alpha (get_fill (viseme), get_strength (self));
  cairo_surface_t *mouth;
  double room = get_room (self, tile, cue->shape, right - left - 1);
  double centre = left + room / 2;

  if (right - left < MIN_BLOCK_WIDTH)
    {
      gdk_cairo_set_source_rgba (tile->cr, &fill);
      cairo_rectangle (tile->cr, left, INSET, MAX (right - left, 1), tile->height - 2 * INSET);
      cairo_fill (tile->cr);
      return;
    }

  lw_tile_fill_block (tile, left, right - 1, INSET, fill);
  if (left < -room || room < MIN_TEXT_WIDTH)
    return;

  if (room - 4 < MIN_MOUTH_WIDTH && strlen (cue->shape) > 1)
    {
      paint_upright_text (self, tile, cue->shape, centre, room - 1);
      return;
    }

  mouth = lw_mouths_get_thumbnail (mouths, &self->held->map, self->voice, cue->shape);
  if (mouth == NULL)
    paint_text (self, tile, "?",
                GRAPHENE_POINT_INIT (centre, INSET + 3 + get_picture_height (tile) / 2), room,
                LW_COLOR_WARNING);
  else
    paint_mouth (tile, mouth, viseme == LW_VISEME_SIL ? 0.55 : (1 + get_strength (self)) / 2,
                 centre, room - 4);

  paint_text (self, tile, cue->shape, GRAPHENE_POINT_INIT (centre, tile->height - INSET - 9),
              room - 2, viseme == LW_VISEME_SIL ? LW_COLOR_DIM_TEXT : LW_COLOR_TEXT);
}

static void
paint_cues (LwCueLane *self, LwTile *tile)
{
  const LwVoice *voice = self->voice;

  for (guint i = lw_voice_find_cue (voice, lw_tile_x_to_time (tile, 0)); i < voice->cues->len;)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      double left = round (lw_tile_time_to_x (tile, cue->start));
      double right = round (lw_tile_time_to_x (tile, cue->end));
      guint next = lw_voice_find_cue (voice, lw_tile_x_to_time (tile, MAX (right, left + 1)));

      if (left >= LW_TILE_WIDTH)
        break;

      /* Of the cues within one pixel, the first stands for all. */
      paint_cue (self, tile, cue, left, right);
      i = right > left ? i + 1 : MAX (i + 1, next);
    }
}

/* A line along the top, which is broken if @is_dashed. */
static void
paint_ranges (LwTile *tile, const LwRanges *ranges, LwColor color, gboolean is_dashed)
{
  GdkRGBA line = lw_palette_get (color);

  cairo_save (tile->cr);
  for (guint i = lw_ranges_search (ranges, lw_tile_x_to_time (tile, 0));
       i < ranges->len && lw_ranges_get (ranges, i).start < lw_tile_x_to_time (tile, LW_TILE_WIDTH);
       i++)
    {
      cairo_move_to (tile->cr,
                     MAX (0, round (lw_tile_time_to_x (tile, lw_ranges_get (ranges, i).start))),
                     INSET / 2.0);
      cairo_line_to (
        tile->cr,
        MIN (LW_TILE_WIDTH, round (lw_tile_time_to_x (tile, lw_ranges_get (ranges, i).end))),
        INSET / 2.0);
    }

  gdk_cairo_set_source_rgba (tile->cr, &line);
  cairo_set_line_width (tile->cr, INSET);
  cairo_set_dash (tile->cr, (const double[]){ 4 }, is_dashed, 0);
  cairo_stroke (tile->cr);
  cairo_restore (tile->cr);
}

static void
lw_cue_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  LwCueLane *self = LW_CUE_LANE (lane);

  paint_cues (self, tile);
  paint_ranges (tile, self->voice->locks, LW_COLOR_RANGE, FALSE);
  paint_ranges (tile, self->voice->doubts, LW_COLOR_WARNING, TRUE);
  paint_dropped (self, tile);
}

static void
lw_cue_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCueLane *self = LW_CUE_LANE (lane);
  guint n_cues = self->voice->cues->len;
  guint n_dropped = self->held->dropped->len;
  g_autofree char *detail =
    n_dropped > 0 ? g_strdup_printf (P_ ("%u cue, %u dropped", "%u cues, %u dropped", n_cues),
                                     n_cues, n_dropped)
                  : g_strdup_printf (P_ ("%s, %u cue", "%s, %u cues", n_cues),
                                     lw_vocabulary_get_label (self->voice->vocabulary), n_cues);

  lw_lane_snapshot_titles (lane, snapshot,
                           !self->is_active     ? _ ("Click to animate this voice")
                           : self->is_overruled ? _ ("Off: “Cue blend” is 0")
                                                : detail,
                           self->is_active ? LW_COLOR_TEXT : LW_COLOR_DIM_TEXT);
}

static gboolean
lw_cue_lane_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  LwCueLane *self = LW_CUE_LANE (widget);
  double time =
    lw_viewport_x_to_time (lw_lane_get_viewport (LW_LANE (self)), x - LW_LANE_HEADER_WIDTH);
  g_autofree char *text = NULL;
  const LwCue *cue;
  LwViseme viseme;

  if (x < LW_LANE_HEADER_WIDTH || time < 0 || time >= lw_voice_get_duration (self->voice))
    return FALSE;

  cue = find_mark (self, time, y);
  if (cue != NULL)
    {
      text = g_strdup_printf (_ ("%s was too short to show. Click to restore it."), cue->shape);
      gtk_tooltip_set_text (tooltip, text);
      return TRUE;
    }

  cue = lw_voice_get_cue (self->voice, lw_voice_find_cue (self->voice, time));
  viseme = lw_shape_map_get (&self->held->map, self->voice, cue->shape);
  text = g_strdup_printf (lw_ranges_contain (self->voice->locks, time)
                            ? _ ("%s (%s), %.2f to %.2f s, locked")
                          : lw_ranges_contain (self->voice->doubts, time)
                            ? _ ("%s (%s), %.2f to %.2f s, in a doubtful line")
                            : _ ("%s (%s), %.2f to %.2f s"),
                          cue->shape,
                          viseme != LW_VISEME_UNKNOWN   ? lw_viseme_get_name (viseme)
                          : is_extra (self, cue->shape) ? _ ("your drawing")
                                                        : _ ("unknown; map it under Own Shapes"),
                          cue->start, cue->end);
  gtk_tooltip_set_text (tooltip, text);

  return TRUE;
}

/* Past the voice's end the nearest cue is the last. */
static LwRange
get_item (LwLane *lane, const LwPointer *pointer)
{
  const LwVoice *voice = LW_CUE_LANE (lane)->voice;
  const LwCue *cue;

  if (voice->cues->len == 0)
    return (LwRange){ 0 };

  cue = lw_voice_get_cue (voice, lw_voice_find_cue (voice, pointer->time));
  return (LwRange){ cue->start, cue->end };
}

static void
lw_cue_lane_snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  lw_cue_grip_snapshot (&LW_CUE_LANE (lane)->grip, snapshot,
                        gtk_widget_get_height (GTK_WIDGET (lane)));
}

static const char *
lw_cue_lane_get_cursor (LwLane *lane, const LwPointer *pointer)
{
  if (find_mark (LW_CUE_LANE (lane), pointer->time, pointer->y) != NULL)
    return "pointer";

  return lw_cue_grip_get_cursor (&LW_CUE_LANE (lane)->grip, pointer, get_item (lane, pointer));
}

static gboolean
lw_cue_lane_press (LwLane *lane, const LwPointer *pointer)
{
  LwCueLane *self = LW_CUE_LANE (lane);
  const LwVoice *voice = self->voice;

  if (voice->cues->len == 0)
    return FALSE;

  self->pressed = find_mark (self, pointer->time, pointer->y);
  lw_cue_grip_press (&self->grip, pointer, get_item (lane, pointer),
                     lw_voice_get_cue (voice, lw_voice_find_cue (voice, pointer->time))->shape
                       == voice->rest);
  return TRUE;
}

static void
lw_cue_lane_drag (LwLane *lane, const LwPointer *pointer)
{
  lw_cue_grip_drag (&LW_CUE_LANE (lane)->grip, pointer, get_item (lane, pointer));
}

static void
lw_cue_lane_release (LwLane *lane, gboolean was_dragged)
{
  LwCueGrip *grip = &LW_CUE_LANE (lane)->grip;
  const LwCue *pressed = g_steal_pointer (&LW_CUE_LANE (lane)->pressed);
  gboolean is_double_click = lw_cue_grip_release (grip, was_dragged);

  if (pressed != NULL && !was_dragged)
    lw_cue_selection_restore (grip->selection, pressed->start);
  else if (is_double_click)
    lw_editable_run (LW_EDITABLE (grip->selection), LW_COMMAND_CHANGE, 0);
}

static GMenuModel *
lw_cue_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  return lw_cue_grip_create_menu (&LW_CUE_LANE (lane)->grip, pointer, get_item (lane, pointer));
}

static void
lw_cue_lane_finalize (GObject *object)
{
  LwCueLane *self = LW_CUE_LANE (object);

  g_clear_pointer (&self->held, lw_held_voice_unref);
  lw_cue_grip_clear (&self->grip);
  g_object_unref (self->grip.selection);

  G_OBJECT_CLASS (lw_cue_lane_parent_class)->finalize (object);
}

static void
lw_cue_lane_class_init (LwCueLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_cue_lane_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_cue_lane_query_tooltip;
  lane_class->height = HEIGHT;
  lane_class->min_height = MIN_HEIGHT;
  lane_class->height_key = "cue-height";
  lane_class->paint_tile = lw_cue_lane_paint_tile;
  lane_class->snapshot_header = lw_cue_lane_snapshot_header;
  lane_class->snapshot_overlay = lw_cue_lane_snapshot_overlay;
  lane_class->get_cursor = lw_cue_lane_get_cursor;
  lane_class->press = lw_cue_lane_press;
  lane_class->drag = lw_cue_lane_drag;
  lane_class->release = lw_cue_lane_release;
  lane_class->create_menu = lw_cue_lane_create_menu;
}

static void
lw_cue_lane_init (LwCueLane *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

LwCueLane *
lw_cue_lane_new (LwCueSelection *selection, guint index)
{
  LwEditor *editor = lw_cue_selection_get_editor (selection);
  LwCueLane *self = g_object_new (LW_TYPE_CUE_LANE, "editor", editor, NULL);

  self->grip = (LwCueGrip){ g_object_ref (selection), index };
  g_signal_connect_object (selection, "changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_mouths (editor), "changed",
                           G_CALLBACK (lw_lane_invalidate), self, G_CONNECT_SWAPPED);

  return self;
}
