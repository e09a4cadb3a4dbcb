#include "timeline/items/lw-expression-clip-lane.h"

#include <math.h>

#include "edit/lw-expression-clip-edit.h"
#include "face/lw-expression-text.h"
#include "model/lw-i18n.h"
#include "timeline/editor/lw-edit-menu.h"
#include "timeline/items/lw-expression-clip-kind.h"
#include "timeline/items/lw-item-hold.h"

/* In pixels. A fade's knob sits on the clip's top edge; the ends are held below the knobs. */
#define INSET 2
#define KNOB_RADIUS 2.5
#define KNOB_REACH 6
#define KNOB_DEPTH 9

typedef enum
{
  GRIP_NONE,
  GRIP_WHOLE,
  GRIP_START,
  GRIP_END,
  GRIP_FADE_IN,
  GRIP_FADE_OUT,
} Grip;

struct _LwExpressionClipLane
{
  LwLabelLane parent_instance;

  LwItemSelection *selection;
  LwItemHold hold;
  Grip grip;
};

G_DEFINE_FINAL_TYPE (LwExpressionClipLane, lw_expression_clip_lane, LW_TYPE_LABEL_LANE)

static const GPtrArray *
get_clips (LwExpressionClipLane *self)
{
  return lw_item_selection_get_items (self->selection);
}

void
lw_expression_clip_lane_select (LwExpressionClipLane *self, const GPtrArray *clips)
{
  lw_item_selection_set (self->selection, clips);
}

static double
get_grip_time (const LwExpressionLayer *clip, Grip grip)
{
  switch (grip)
    {
    case GRIP_END:
      return clip->span.end;
    case GRIP_FADE_IN:
      return clip->span.start + clip->fade_in;
    case GRIP_FADE_OUT:
      return clip->span.end - clip->fade_out;
    default:
      return clip->span.start;
    }
}

/* Sets @index unless the grip is none. */
static Grip
find (LwExpressionClipLane *self, const LwPointer *pointer, guint *index)
{
  LwLabelPart part = pointer->is_on_header
                       ? LW_LABEL_NOWHERE
                       : lw_label_lane_find (LW_LABEL_LANE (self), pointer->time, index);
  double reach = KNOB_REACH / lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));
  double past_in, before_out;

  if (part == LW_LABEL_NOWHERE)
    return GRIP_NONE;

  past_in = pointer->time - get_grip_time (get_clips (self)->pdata[*index], GRIP_FADE_IN);
  before_out = get_grip_time (get_clips (self)->pdata[*index], GRIP_FADE_OUT) - pointer->time;
  if (pointer->y < KNOB_DEPTH && MIN (fabs (past_in), fabs (before_out)) <= reach)
    return past_in < before_out ? GRIP_FADE_IN : GRIP_FADE_OUT;

  return part == LW_LABEL_START ? GRIP_START : part == LW_LABEL_END ? GRIP_END : GRIP_WHOLE;
}

/* The pointer */

static gboolean
lw_expression_clip_lane_press (LwLane *lane, const LwPointer *pointer)
{
  LwExpressionClipLane *self = LW_EXPRESSION_CLIP_LANE (lane);
  guint index = 0;

  self->grip = find (self, pointer, &index);
  if (self->grip == GRIP_NONE)
    {
      lw_item_selection_set (self->selection, NULL);
      return FALSE;
    }

  lw_item_hold_take (&self->hold, self->selection, pointer, index, self->grip != GRIP_WHOLE);
  if (self->hold.item != NULL && self->hold.selected->len > 1)
    self->grip = GRIP_WHOLE;

  return TRUE;
}

/* The held clip with the held end or fade at @time, or as near as it can go. */
static LwExpressionLayer *
dup_reshaped (LwExpressionClipLane *self, double time)
{
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (self));
  LwExpressionLayer clip = *(const LwExpressionLayer *) self->hold.item;
  LwRange span = clip.span;
  double length = span.end - span.start;
  double least = MIN (lw_rate_get_time (lw_viewport_get_rate (viewport), 1), length);

  if (self->grip == GRIP_START)
    span.start = CLAMP (time, 0, span.end - least);
  else if (self->grip == GRIP_END)
    span.end =
      CLAMP (time, span.start + least, MAX (lw_viewport_get_duration (viewport), span.end));
  else if (self->grip == GRIP_FADE_IN)
    clip.fade_in = CLAMP (time - span.start, 0, length - clip.fade_out);
  else
    clip.fade_out = CLAMP (span.end - time, 0, length - clip.fade_in);

  return lw_expression_clip_stretch (&clip, span);
}

static const char *
get_drag_label (LwExpressionClipLane *self)
{
  if (self->grip == GRIP_WHOLE)
    return P_ ("Move Clip", "Move Clips", self->hold.selected->len);

  return self->grip == GRIP_START || self->grip == GRIP_END ? _ ("Resize Clip") : _ ("Change Fade");
}

static void
lw_expression_clip_lane_drag (LwLane *lane, const LwPointer *pointer)
{
  LwExpressionClipLane *self = LW_EXPRESSION_CLIP_LANE (lane);
  g_autoptr (GPtrArray) dragged = NULL;
  gboolean has_moved;
  double from, to;

  if (!lw_item_hold_is_current (&self->hold))
    return;

  from = get_grip_time (self->hold.item, self->grip);
  to = lw_item_hold_get_edge (&self->hold, pointer, from);
  if (self->grip == GRIP_WHOLE)
    {
      dragged = lw_expression_clips_move (self->hold.selected, to - from,
                                          lw_viewport_get_duration (lw_lane_get_viewport (lane)));
    }
  else
    {
      dragged = lw_expression_layer_array_new ();
      g_ptr_array_add (dragged, dup_reshaped (self, to));
    }

  has_moved = !G_APPROX_VALUE (get_grip_time (dragged->pdata[0], self->grip),
                               get_grip_time (self->hold.selected->pdata[0], self->grip), 1e-9);
  lw_item_hold_put (&self->hold, has_moved ? dragged : NULL, get_drag_label (self), to);
}

static void
lw_expression_clip_lane_release (LwLane *lane, gboolean was_dragged)
{
  LwExpressionClipLane *self = LW_EXPRESSION_CLIP_LANE (lane);
  guint index = 0;

  if (lw_item_hold_is_click (&self->hold, was_dragged)
      && find (self, &self->hold.pointer, &index) != GRIP_NONE)
    {
      lw_item_selection_choose (self->selection, index);
      if (self->hold.pointer.n_presses == 2)
        lw_editable_run (LW_EDITABLE (self->selection), LW_COMMAND_CHANGE, 0);
    }

  lw_item_hold_clear (&self->hold);
}

static const char *
lw_expression_clip_lane_get_cursor (LwLane *lane, const LwPointer *pointer)
{
  static const char *const cursors[] = {
    [GRIP_WHOLE] = "grab",        [GRIP_START] = "ew-resize",    [GRIP_END] = "ew-resize",
    [GRIP_FADE_IN] = "nw-resize", [GRIP_FADE_OUT] = "ne-resize",
  };
  guint index = 0;

  return cursors[find (LW_EXPRESSION_CLIP_LANE (lane), pointer, &index)];
}

static GMenuModel *
lw_expression_clip_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwExpressionClipLane *self = LW_EXPRESSION_CLIP_LANE (lane);
  guint index = 0;
  Grip grip = find (self, pointer, &index);

  if (grip != GRIP_NONE && !lw_item_selection_has (self->selection, index))
    lw_item_selection_choose (self->selection, index);
  lw_editor_set_target (lw_lane_get_editor (lane), LW_EDITABLE (self->selection));

  /* New and pasted clips go to the playhead. */
  if (grip == GRIP_NONE && !pointer->is_on_header)
    lw_editor_scrub (lw_lane_get_editor (lane), pointer->time);

  return lw_item_menu_new (NULL, _ ("_Make a Clip of the Expression"));
}

static gboolean
lw_expression_clip_lane_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (widget));
  LwPointer pointer = { lw_viewport_x_to_time (viewport, x - LW_LANE_HEADER_WIDTH), y,
                        x < LW_LANE_HEADER_WIDTH };
  const LwExpressionLayer *clip;
  g_autofree char *text = NULL;
  guint index = 0;

  if (find (LW_EXPRESSION_CLIP_LANE (widget), &pointer, &index) == GRIP_NONE)
    return FALSE;

  clip = get_clips (LW_EXPRESSION_CLIP_LANE (widget))->pdata[index];
  text = g_strdup_printf (
    _ ("%s, weight %.2f, from %.3f to %.3f s\n"
       "Drag it, its ends or the knobs of its fades; double-click for its weight"),
    lw_expression_translate (clip->label), clip->weight, clip->span.start, clip->span.end);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

/* Drawing */

/* A corner far outside the tile is beyond cairo's reach, so it slides in along its ramp. */
static void
trace_corner (LwTile *tile, const LwExpressionLayer *clip, double time)
{
  double near =
    CLAMP (time, lw_tile_x_to_time (tile, -1), lw_tile_x_to_time (tile, LW_TILE_WIDTH + 1));
  double rise = clip->fade_in > 0 ? (near - clip->span.start) / clip->fade_in : 1;
  double fall = clip->fade_out > 0 ? (clip->span.end - near) / clip->fade_out : 1;
  double level = CLAMP (MIN (rise, fall), 0, 1) * CLAMP (clip->weight, 0, 1);

  cairo_line_to (tile->cr, lw_tile_time_to_x (tile, near),
                 tile->height - INSET - level * (tile->height - 2 * INSET));
}

static void
paint_ramps (LwTile *tile, const LwExpressionLayer *clip)
{
  static const Grip corners[] = { GRIP_START, GRIP_FADE_IN, GRIP_FADE_OUT, GRIP_END };
  GdkRGBA color = lw_color_with_alpha (lw_palette_get_region (LW_REGION_BROWS), 0.3f);

  cairo_move_to (tile->cr, MAX (lw_tile_time_to_x (tile, clip->span.start), -1),
                 tile->height - INSET);
  for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
    trace_corner (tile, clip, get_grip_time (clip, corners[i]));
  cairo_line_to (tile->cr, MIN (lw_tile_time_to_x (tile, clip->span.end), LW_TILE_WIDTH + 1),
                 tile->height - INSET);

  gdk_cairo_set_source_rgba (tile->cr, &color);
  cairo_fill (tile->cr);
}

static void
paint_knob (LwTile *tile, double time)
{
  GdkRGBA color = lw_palette_get_region (LW_REGION_BROWS);
  double x = lw_tile_time_to_x (tile, time);

  if (x < -KNOB_RADIUS || x > LW_TILE_WIDTH + KNOB_RADIUS)
    return;

  cairo_arc (tile->cr, x, INSET + KNOB_RADIUS / 2, KNOB_RADIUS, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba (tile->cr, &color);
  cairo_fill (tile->cr);
}

static void
lw_expression_clip_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  const GPtrArray *clips = get_clips (LW_EXPRESSION_CLIP_LANE (lane));

  LW_LANE_CLASS (lw_expression_clip_lane_parent_class)->paint_tile (lane, tile);
  cairo_new_path (tile->cr);

  for (guint i = 0; i < clips->len; i++)
    {
      const LwExpressionLayer *clip = clips->pdata[i];
      double left = lw_tile_time_to_x (tile, clip->span.start);
      double right = lw_tile_time_to_x (tile, clip->span.end);

      if (right > 0 && left < LW_TILE_WIDTH)
        paint_ramps (tile, clip);
      if (right - left > 4 * KNOB_REACH)
        {
          paint_knob (tile, get_grip_time (clip, GRIP_FADE_IN));
          paint_knob (tile, get_grip_time (clip, GRIP_FADE_OUT));
        }
    }
}

/* The widget */

static void
update_labels (LwExpressionClipLane *self)
{
  const GPtrArray *clips = get_clips (self);

  lw_label_lane_begin (LW_LABEL_LANE (self));
  for (guint i = 0; i < clips->len; i++)
    {
      const LwExpressionLayer *clip = clips->pdata[i];

      lw_label_lane_add (LW_LABEL_LANE (self), clip->span, lw_expression_translate (clip->label),
                         LW_LABEL_BLOCK);
    }
  lw_label_lane_end (LW_LABEL_LANE (self));

  gtk_widget_set_visible (GTK_WIDGET (self), clips->len > 0);
}

static gboolean
lw_expression_clip_lane_is_selected (LwLabelLane *lane, guint index)
{
  return lw_item_selection_has (LW_EXPRESSION_CLIP_LANE (lane)->selection, index);
}

static void
lw_expression_clip_lane_constructed (GObject *object)
{
  LwExpressionClipLane *self = LW_EXPRESSION_CLIP_LANE (object);

  G_OBJECT_CLASS (lw_expression_clip_lane_parent_class)->constructed (object);

  self->selection = lw_item_selection_new (LW_LANE (self), &lw_expression_clip_kind);
  g_signal_connect_object (self->selection, "items-changed", G_CALLBACK (update_labels), self,
                           G_CONNECT_SWAPPED);
  update_labels (self);
}

static void
lw_expression_clip_lane_finalize (GObject *object)
{
  LwExpressionClipLane *self = LW_EXPRESSION_CLIP_LANE (object);

  lw_item_hold_clear (&self->hold);
  g_object_unref (self->selection);

  G_OBJECT_CLASS (lw_expression_clip_lane_parent_class)->finalize (object);
}

static void
lw_expression_clip_lane_class_init (LwExpressionClipLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lw_expression_clip_lane_constructed;
  G_OBJECT_CLASS (klass)->finalize = lw_expression_clip_lane_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_expression_clip_lane_query_tooltip;
  LW_LABEL_LANE_CLASS (klass)->is_selected = lw_expression_clip_lane_is_selected;
  lane_class->paint_tile = lw_expression_clip_lane_paint_tile;
  lane_class->get_cursor = lw_expression_clip_lane_get_cursor;
  lane_class->press = lw_expression_clip_lane_press;
  lane_class->drag = lw_expression_clip_lane_drag;
  lane_class->release = lw_expression_clip_lane_release;
  lane_class->create_menu = lw_expression_clip_lane_create_menu;
}

static void
lw_expression_clip_lane_init (LwExpressionClipLane *self)
{
  lw_lane_set_title (LW_LANE (self), _ ("Expressions"));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
