#include "timeline/lw-cue-lane.h"

#include <math.h>

#include "bake/lw-shapes.h"
#include "model/lw-i18n.h"
#include "model/lw-rig.h"
#include "preview/lw-face.h"

#define HEIGHT 52
#define INSET 3
#define MOUTH_WIDTH 34
#define MOUTH_HEIGHT 24
#define MIN_MOUTH_WIDTH 15
#define MOST_CONDENSED 0.7

/* Narrower cues are drawn as plain stripes. */
#define MIN_BLOCK_WIDTH 4

/* A long cue keeps its name and mouth within this much of its start. */
#define CONTENT_WIDTH 64

struct _LwCueLane
{
  LwLane parent_instance;

  LwVoice *voice;
  LwShapeMap map;
  gboolean is_active;
  cairo_surface_t *mouths[LW_N_VISEMES];
};

G_DEFINE_FINAL_TYPE (LwCueLane, lw_cue_lane, LW_TYPE_LANE)

void
lw_cue_lane_set_voice (LwCueLane *self,
                       const LwVoice *voice,
                       const LwSettings *recipe,
                       gboolean is_active)
{
  LwVoice *kept = lw_voice_ref (voice);

  g_clear_pointer (&self->voice, lw_voice_unref);
  self->voice = kept;
  self->is_active = is_active;
  lw_shape_map_clear (&self->map);
  lw_shape_map_init (&self->map, recipe, NULL);

  lw_lane_set_title (LW_LANE (self), voice->name);
  lw_lane_invalidate (LW_LANE (self));
}

/* Drawn once, at twice the size so that it stays sharp when dense or shrunk. */
static cairo_surface_t *
get_mouth (LwCueLane *self, LwViseme viseme)
{
  if (self->mouths[viseme] == NULL)
    {
      LwPose pose = lw_viseme_get_pose (viseme);
      cairo_t *cr;

      self->mouths[viseme] =
        cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * MOUTH_WIDTH, 2 * MOUTH_HEIGHT);
      cairo_surface_set_device_scale (self->mouths[viseme], 2, 2);
      cr = cairo_create (self->mouths[viseme]);
      lw_face_draw_mouth (cr, &pose, MOUTH_WIDTH, MOUTH_HEIGHT);
      cairo_destroy (cr);
    }

  return self->mouths[viseme];
}

static void
paint_mouth (LwCueLane *self, LwTile *tile, LwViseme viseme, double centre, double room)
{
  double size = MIN (1, room / MOUTH_WIDTH);

  if (room < MIN_MOUTH_WIDTH)
    return;

  cairo_save (tile->cr);
  cairo_translate (tile->cr, round (centre - size * MOUTH_WIDTH / 2),
                   round (INSET + 3 + MOUTH_HEIGHT * (1 - size) / 2));
  cairo_scale (tile->cr, size, size);
  cairo_set_source_surface (tile->cr, get_mouth (self, viseme), 0, 0);
  cairo_paint_with_alpha (tile->cr, viseme == LW_VISEME_SIL ? 0.55 : 1);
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

static void
paint_cue (LwCueLane *self, LwTile *tile, const LwCue *cue, double left, double right)
{
  LwViseme viseme = lw_shape_map_get (&self->map, self->voice, cue->shape);
  gboolean is_unknown = viseme == LW_VISEME_UNKNOWN;
  GdkRGBA fill = is_unknown ? lw_color_with_alpha (lw_palette_get (LW_COLOR_WARNING), 0.25f)
                            : lw_palette_get_viseme (viseme);
  double room = MIN (right - left - 1, CONTENT_WIDTH);
  double centre = left + room / 2;

  if (right - left < MIN_BLOCK_WIDTH)
    {
      gdk_cairo_set_source_rgba (tile->cr, &fill);
      cairo_rectangle (tile->cr, left, INSET, MAX (right - left, 1), tile->height - 2 * INSET);
      cairo_fill (tile->cr);
      return;
    }

  lw_tile_fill_block (tile, left, right - 1, INSET, fill);
  if (left < -CONTENT_WIDTH || room < 8)
    return;

  if (is_unknown)
    paint_text (self, tile, "?", GRAPHENE_POINT_INIT (centre, INSET + 3 + MOUTH_HEIGHT / 2.0f),
                room, LW_COLOR_WARNING);
  else
    paint_mouth (self, tile, viseme, centre, room - 4);

  paint_text (self, tile, cue->shape, GRAPHENE_POINT_INIT (centre, tile->height - INSET - 9),
              room - 2, viseme == LW_VISEME_SIL ? LW_COLOR_DIM_TEXT : LW_COLOR_TEXT);
}

static void
lw_cue_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  LwCueLane *self = LW_CUE_LANE (lane);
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

  if (!self->is_active)
    lw_tile_fill_span (tile, 0, LW_TILE_WIDTH,
                       lw_color_with_alpha (lw_palette_get (LW_COLOR_BODY), 0.55f));
}

static void
lw_cue_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwCueLane *self = LW_CUE_LANE (lane);
  guint n_cues = self->voice->cues->len;
  g_autofree char *detail =
    g_strdup_printf (P_ ("%s, %u cue", "%s, %u cues", n_cues),
                     lw_vocabulary_get_label (self->voice->vocabulary), n_cues);

  lw_lane_snapshot_titles (lane, snapshot,
                           self->is_active ? detail : _ ("Click to animate this voice"),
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

  cue = lw_voice_get_cue (self->voice, lw_voice_find_cue (self->voice, time));
  viseme = lw_shape_map_get (&self->map, self->voice, cue->shape);
  text = g_strdup_printf (_ ("%s (%s), %.2f to %.2f s"), cue->shape,
                          viseme != LW_VISEME_UNKNOWN ? lw_viseme_get_name (viseme)
                                                      : _ ("unknown; map it under Mouth"),
                          cue->start, cue->end);
  gtk_tooltip_set_text (tooltip, text);

  return TRUE;
}

static void
lw_cue_lane_finalize (GObject *object)
{
  LwCueLane *self = LW_CUE_LANE (object);

  g_clear_pointer (&self->voice, lw_voice_unref);
  lw_shape_map_clear (&self->map);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    g_clear_pointer (&self->mouths[viseme], cairo_surface_destroy);

  G_OBJECT_CLASS (lw_cue_lane_parent_class)->finalize (object);
}

static void
lw_cue_lane_class_init (LwCueLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_cue_lane_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_cue_lane_query_tooltip;
  lane_class->height = HEIGHT;
  lane_class->paint_tile = lw_cue_lane_paint_tile;
  lane_class->snapshot_header = lw_cue_lane_snapshot_header;
}

static void
lw_cue_lane_init (LwCueLane *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
