#include "timeline/lw-label-lane.h"

#include <math.h>

#include "model/lw-i18n.h"

#define HEIGHT 24
#define INSET 2
#define MAX_TEXT_WIDTH 200

typedef struct
{
  double start; /* first, so that labels sort as doubles */
  double end;
  const char *text;
} Label;

struct _LwLabelLane
{
  LwLane parent_instance;

  GArray *labels; /* of Label, by start */
  GStringChunk *texts;
  gboolean has_flags; /* each label begins with a pin, and its text may run past its end */
};

G_DEFINE_FINAL_TYPE (LwLabelLane, lw_label_lane, LW_TYPE_LANE)

static void
begin_labels (LwLabelLane *self, const char *title, gboolean has_flags)
{
  g_array_set_size (self->labels, 0);
  g_string_chunk_clear (self->texts);
  self->has_flags = has_flags;
  lw_lane_set_title (LW_LANE (self), title);
}

static void
add_label (LwLabelLane *self, double start, double end, const char *text)
{
  g_array_append_vals (self->labels,
                       &(Label){ start, end, g_string_chunk_insert (self->texts, text) }, 1);
}

static void
end_labels (LwLabelLane *self)
{
  g_array_sort (self->labels, lw_compare_doubles);
  gtk_widget_set_visible (GTK_WIDGET (self), self->labels->len > 0);
  lw_lane_invalidate (LW_LANE (self));
}

void
lw_label_lane_set_words (LwLabelLane *self, const LwVoice *voice)
{
  begin_labels (self, _ ("Words"), FALSE);
  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);

      add_label (self, word->start, word->end, word->text);
    }
  end_labels (self);
}

void
lw_label_lane_set_events (LwLabelLane *self, const GPtrArray *events)
{
  begin_labels (self, _ ("Events"), TRUE);
  for (guint i = 0; events != NULL && i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      add_label (self, event->time, event->time + event->duration,
                 *event->name != '\0' ? event->name : event->type);
    }
  end_labels (self);
}

static void
paint_label (LwLabelLane *self, LwTile *tile, const Label *label, double left, double next)
{
  double right = round (lw_tile_time_to_x (tile, label->end));
  double room = MIN ((self->has_flags ? next : MIN (right, next)) - left - 7, MAX_TEXT_WIDTH);
  GdkRGBA pin = lw_palette_get (LW_COLOR_EVENT);
  g_autoptr (PangoLayout) layout = NULL;
  int width, height;

  if (right > 0 && right - left > 2)
    lw_tile_fill_block (tile, left, right - 1, INSET,
                        self->has_flags ? lw_color_with_alpha (pin, 0.2f)
                                        : lw_palette_get (LW_COLOR_WORD));
  if (self->has_flags && left > -2)
    lw_tile_fill_block (tile, left - 1, left + 2, INSET, pin);

  if (room < 6 || left + room + 7 < 0)
    return;

  layout =
    lw_lane_create_layout (LW_LANE (self), label->text, room >= 30 ? room : -1, LW_TEXT_SMALL);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (width <= room)
    lw_tile_draw_text (tile, layout, left + 5, (tile->height - height) / 2.0,
                       lw_palette_get (LW_COLOR_TEXT));
}

static double
get_left (LwLabelLane *self, const LwTile *tile, guint index)
{
  return index < self->labels->len
           ? round (lw_tile_time_to_x (tile, g_array_index (self->labels, Label, index).start))
           : INFINITY;
}

static void
lw_label_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  LwLabelLane *self = LW_LABEL_LANE (lane);
  double left = get_left (self, tile, 0);

  for (guint i = 0; left <= LW_TILE_WIDTH; i++)
    {
      double next = get_left (self, tile, i + 1);

      if (next > left)
        paint_label (self, tile, &g_array_index (self->labels, Label, i), left, next);
      left = next;
    }
}

static void
lw_label_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  lw_lane_snapshot_text (
    lane, snapshot, lw_lane_get_title (lane), GRAPHENE_POINT_INIT (LW_LANE_PADDING, HEIGHT / 2.0f),
    LW_LANE_HEADER_WIDTH - 2 * LW_LANE_PADDING, LW_TEXT_SMALL, lw_palette_get (LW_COLOR_DIM_TEXT));
}

static void
lw_label_lane_finalize (GObject *object)
{
  LwLabelLane *self = LW_LABEL_LANE (object);

  g_array_unref (self->labels);
  g_string_chunk_free (self->texts);

  G_OBJECT_CLASS (lw_label_lane_parent_class)->finalize (object);
}

static void
lw_label_lane_class_init (LwLabelLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_label_lane_finalize;
  lane_class->height = HEIGHT;
  lane_class->paint_tile = lw_label_lane_paint_tile;
  lane_class->snapshot_header = lw_label_lane_snapshot_header;
}

static void
lw_label_lane_init (LwLabelLane *self)
{
  self->labels = g_array_new (FALSE, FALSE, sizeof (Label));
  self->texts = g_string_chunk_new (1024);
}
