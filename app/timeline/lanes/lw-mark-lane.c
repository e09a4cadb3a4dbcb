#include "timeline/lanes/lw-mark-lane.h"

#include <math.h>

#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "model/lw-mark.h"

#define HEIGHT 18
#define INSET 3
#define LEAST_WIDTH 3

/* How far from a mark the pointer still counts as on it. */
#define REACH 4

#define TEXT_GAP 4

struct _LwMarkLane
{
  LwLane parent_instance;

  GArray *marks; /* of LwMark */
};

G_DEFINE_FINAL_TYPE (LwMarkLane, lw_mark_lane, LW_TYPE_LANE)

static GdkRGBA
get_color (LwMarkKind kind)
{
  switch (kind)
    {
    case LW_MARK_BLINK_CLOSED:
      return lw_palette_get_region (LW_REGION_EYES);
    case LW_MARK_LIPS_SEALED:
      return lw_palette_get_region (LW_REGION_MOUTH);
    case LW_MARK_FACE_LOST:
      return lw_palette_get (LW_COLOR_WARNING);
    default:
      return lw_palette_get (LW_COLOR_DIM_TEXT);
    }
}

/* Where the mark lies, in pixels from time 0. */
static LwRange
get_span (const LwMark *mark, double scale)
{
  double growth = MAX (LEAST_WIDTH - (mark->range.end - mark->range.start) * scale, 0) / 2;

  return (LwRange){ mark->range.start * scale - growth, mark->range.end * scale + growth };
}

static void
lw_mark_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  const GArray *marks = LW_MARK_LANE (lane)->marks;
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_object_unref);
  double end = lw_viewport_get_duration (lw_lane_get_viewport (lane)) * tile->scale;
  double covered = -G_MAXDOUBLE;

  for (LwMarkKind kind = 0; kind < LW_N_MARK_KINDS; kind++)
    g_ptr_array_add (
      labels, lw_lane_create_layout (lane, lw_mark_kind_get_label (kind), -1, LW_TEXT_SMALL));

  for (guint i = 0; i < marks->len; i++)
    {
      const LwMark *mark = lw_marks_get (marks, i);
      LwRange span = get_span (mark, tile->scale);
      double next =
        i + 1 < marks->len ? get_span (lw_marks_get (marks, i + 1), tile->scale).start : end;
      double left = span.start - tile->left, right = span.end - tile->left;
      int width, height;

      if (left > LW_TILE_WIDTH)
        break;

      if (right >= 0)
        lw_tile_fill_block (tile, left, right, INSET, get_color (mark->kind));
      covered = MAX (covered, right);
      if (right < -LW_TILE_WIDTH || right < covered || next - span.end < 2 * TEXT_GAP)
        continue;

      pango_layout_get_pixel_size (labels->pdata[mark->kind], &width, &height);
      if (span.end + width + 2 * TEXT_GAP <= next)
        lw_tile_draw_text (tile, labels->pdata[mark->kind], right + TEXT_GAP,
                           (tile->height - height) / 2.0, lw_palette_get (LW_COLOR_DIM_TEXT));
    }
}

/* Of the marks under the pointer, the one whose own frame is nearest; or %NULL. */
static const LwMark *
find (LwMarkLane *self, double time)
{
  double scale = lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));
  const LwMark *found = NULL;

  for (guint i = 0; i < self->marks->len; i++)
    {
      const LwMark *mark = lw_marks_get (self->marks, i);
      LwRange span = get_span (mark, scale);

      if (time * scale >= span.start - REACH && time * scale <= span.end + REACH
          && (found == NULL || fabs (mark->time - time) < fabs (found->time - time)))
        found = mark;
    }

  return found;
}

static const char *
lw_mark_lane_get_cursor (LwLane *lane, const LwPointer *pointer)
{
  return find (LW_MARK_LANE (lane), pointer->time) != NULL ? "pointer" : NULL;
}

static gboolean
lw_mark_lane_press (LwLane *lane, const LwPointer *pointer)
{
  const LwMark *mark = find (LW_MARK_LANE (lane), pointer->time);

  if (mark != NULL)
    lw_editor_scrub (lw_lane_get_editor (lane), mark->time);

  return mark != NULL;
}

static char *
count_kinds (const GArray *marks)
{
  GString *text = g_string_new (NULL);

  for (LwMarkKind kind = 0; kind < LW_N_MARK_KINDS; kind++)
    if (lw_marks_count (marks, kind) > 0)
      g_string_append_printf (text, "%s × %u\n", lw_mark_kind_get_label (kind),
                              lw_marks_count (marks, kind));
  g_string_append (text, _ ("Alt+Left and Alt+Right step through the marks"));

  return g_string_free (text, FALSE);
}

static gboolean
lw_mark_lane_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  LwMarkLane *self = LW_MARK_LANE (widget);
  const LwMark *mark = find (
    self, lw_viewport_x_to_time (lw_lane_get_viewport (LW_LANE (self)), x - LW_LANE_HEADER_WIDTH));
  g_autofree char *what = mark != NULL ? lw_mark_describe (mark) : NULL;
  g_autofree char *text = NULL;

  if (x < LW_LANE_HEADER_WIDTH)
    text = count_kinds (self->marks);
  else if (mark != NULL)
    text = g_strdup_printf (_ ("%s at %.3f s"), what, mark->time);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
lw_mark_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  g_autofree char *count = g_strdup_printf ("%u", LW_MARK_LANE (lane)->marks->len);
  graphene_point_t start =
    GRAPHENE_POINT_INIT (LW_LANE_PADDING, gtk_widget_get_height (GTK_WIDGET (lane)) / 2.0f);
  int width = LW_LANE_HEADER_WIDTH - 2 * LW_LANE_PADDING;
  GdkRGBA color = lw_palette_get (LW_COLOR_DIM_TEXT);

  lw_lane_snapshot_text (lane, snapshot, lw_lane_get_title (lane), start, width, LW_TEXT_SMALL,
                         color);
  lw_lane_snapshot_text (lane, snapshot, count, start, width, LW_TEXT_SMALL | LW_TEXT_RIGHT, color);
}

/* A partial bake has only the marks in view, so those from before stay until it is completed. */
static void
update (LwMarkLane *self)
{
  const LwPreviewBake *bake =
    lw_baker_get_bake (lw_clip_get_baker (lw_lane_get_clip (LW_LANE (self))));
  GArray *marks = bake->lanes->marks;

  if (bake->is_partial && !bake->is_patch && self->marks->len > 0)
    return;

  g_array_unref (self->marks);
  self->marks = marks != NULL ? g_array_ref (marks) : lw_marks_new ();
  gtk_widget_set_visible (GTK_WIDGET (self), self->marks->len > 0);
  lw_lane_invalidate (LW_LANE (self));
}

gboolean
lw_mark_lane_has_marks (LwMarkLane *self)
{
  return self->marks->len > 0;
}

double
lw_mark_lane_find_next (LwMarkLane *self, double time, int direction)
{
  /* The playhead may have been rounded on its way to the last mark. */
  double least =
    lw_rate_get_time (lw_viewport_get_rate (lw_lane_get_viewport (LW_LANE (self))), 1) / 2;
  double found = NAN;

  for (guint i = 0; i < self->marks->len; i++)
    {
      double other = lw_marks_get (self->marks, i)->time;

      if (direction < 0 && other < time - least)
        found = fmax (found, other);
      else if (direction >= 0 && other > time + least)
        found = fmin (found, other);
    }

  return found;
}

static void
lw_mark_lane_constructed (GObject *object)
{
  G_OBJECT_CLASS (lw_mark_lane_parent_class)->constructed (object);

  lw_follow (lw_lane_get_clip (LW_LANE (object)), "baked", update, LW_MARK_LANE (object));
}

static void
lw_mark_lane_finalize (GObject *object)
{
  g_array_unref (LW_MARK_LANE (object)->marks);

  G_OBJECT_CLASS (lw_mark_lane_parent_class)->finalize (object);
}

static void
lw_mark_lane_class_init (LwMarkLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lw_mark_lane_constructed;
  G_OBJECT_CLASS (klass)->finalize = lw_mark_lane_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_mark_lane_query_tooltip;
  lane_class->height = HEIGHT;
  lane_class->snapshot_header = lw_mark_lane_snapshot_header;
  lane_class->paint_tile = lw_mark_lane_paint_tile;
  lane_class->get_cursor = lw_mark_lane_get_cursor;
  lane_class->press = lw_mark_lane_press;
}

static void
lw_mark_lane_init (LwMarkLane *self)
{
  self->marks = lw_marks_new ();
  lw_lane_set_title (LW_LANE (self), _ ("Marks"));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
