#include "timeline/curves/lw-key-drag.h"

#include <math.h>

#include "model/lw-i18n.h"
#include "timeline/curves/lw-falloff-field.h"
#include "timeline/lanes/lw-ruler-lane.h"

#define READOUT_HEIGHT 22
#define READOUT_PADDING 8
#define READOUT_GAP 16

static LwCurveSelection *
get_selection (const LwKeyDrag *self)
{
  return lw_curve_selection_get (lw_lane_get_editor (self->lane));
}

void
lw_key_drag_clear (LwKeyDrag *self)
{
  lw_key_move_clear (&self->move);
  g_clear_pointer (&self->channel, lw_channel_unref);
}

void
lw_key_drag_begin (LwKeyDrag *self,
                   LwLane *lane,
                   const LwPlot *plot,
                   const LwPointer *pointer,
                   double time,
                   LwKeyGrip grip)
{
  lw_key_drag_clear (self);
  *self = (LwKeyDrag){ .lane = lane,
                       .grip = grip,
                       .channel = lw_channel_ref (plot->channel),
                       .axis = plot->axis,
                       .press = *pointer,
                       .time = time,
                       .value = lw_plot_sample (plot, time) };
  self->move =
    lw_curve_selection_begin_move (get_selection (self), plot->channel->name,
                                   grip == LW_GRIP_RESULT ? NULL : lw_plot_get_keys (plot));
}

/* A weight stops at its limits, so that the readout is true and a bump keeps its shape. Several
 * keys go on, since the others may have room left. */
static double
limit_change (const LwKeyDrag *self, double change)
{
  gboolean is_one =
    self->move.keys.start == self->move.keys.end && g_strv_length (self->move.raised) == 1;

  return self->channel->kind == LW_CHANNEL_WEIGHT && is_one
           ? CLAMP (change, MIN (0, -self->value), MAX (0, 1 - self->value))
           : change;
}

/* A capture's frames are close, so its drags keep to one axis, as any does with Shift. */
void
lw_key_drag_update (LwKeyDrag *self, const LwPointer *pointer)
{
  LwCurveSelection *selection = get_selection (self);
  double later = pointer->time - self->press.time;
  double across = self->grip == LW_GRIP_KEY
                    ? fabs (later) * lw_viewport_get_scale (lw_lane_get_viewport (self->lane))
                    : 0;
  double up = self->press.y - pointer->y;
  gboolean is_sideways = across > fabs (up);
  gboolean is_free = self->grip == LW_GRIP_KEY && self->move.curve->keying != LW_KEYS_SAMPLED
                     && (pointer->modifiers & GDK_SHIFT_MASK) == 0;
  double shift = 0;

  /* A key may have chosen other curves, or switched the graph editor, in mid-drag. */
  if (!lw_curve_selection_has (selection, self->channel->name)
      || lw_curve_selection_is_graphed (selection) != (self->move.holders != NULL))
    return;

  if ((is_free || is_sideways) && across > LW_PLOT_REACH / 2.0)
    shift = lw_editor_snap (lw_lane_get_editor (self->lane), self->time + later) - self->time;
  self->change = is_free || !is_sideways ? limit_change (self, up / self->axis.scale) : 0;
  self->has_moved = TRUE;

  if (!lw_curve_selection_move_keys (selection, &self->move, shift,
                                     self->change / lw_channel_get_edit_unit (self->channel),
                                     LW_GESTURE_DRAG))
    {
      lw_clip_abandon (lw_lane_get_clip (self->lane), LW_GESTURE_DRAG);
      lw_curve_selection_set_keys_of (selection, self->move.keys,
                                      (const char *const *) self->move.holders);
    }

  self->shift = lw_curve_selection_get_keys (selection)->start - self->move.keys.start;
  gtk_widget_queue_draw (GTK_WIDGET (self->lane));
}

void
lw_key_drag_end (LwKeyDrag *self, gboolean was_dragged)
{
  LwCurveSelection *selection = get_selection (self);
  const char *const alone[] = { self->channel->name, NULL };
  gboolean is_chosen = lw_curve_selection_has (selection, alone[0]);
  gboolean is_unchanged =
    lw_clip_get_document (lw_lane_get_clip (self->lane)) == self->move.document;

  if (self->grip == LW_GRIP_RESULT && is_unchanged)
    lw_curve_selection_set_keys (selection, NULL);
  else if (is_chosen && !was_dragged && (self->press.modifiers & GDK_SHIFT_MASK) == 0)
    lw_curve_selection_set_keys_of (selection, (LwRange){ self->time, self->time },
                                    self->move.holders != NULL ? alone : NULL);
  else if (is_chosen && is_unchanged)
    lw_curve_selection_set_keys_of (selection, self->move.keys,
                                    (const char *const *) self->move.holders);

  lw_key_drag_clear (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->lane));
  if (is_chosen && self->wants_value && !was_dragged)
    lw_editable_run (LW_EDITABLE (selection), LW_COMMAND_CHANGE, 0);
}

static gboolean
is_soft (const LwKeyDrag *self)
{
  return self->shift == 0
         && (self->move.curve == NULL || self->move.curve->keying == LW_KEYS_SAMPLED);
}

/* A wash on each side of the keys, which fades as their pull does. */
static void
snapshot_falloff (const LwKeyDrag *self, GtkSnapshot *snapshot)
{
  LwViewport *viewport = lw_lane_get_viewport (self->lane);
  float width =
    lw_editor_get_falloff (lw_lane_get_editor (self->lane)) * lw_viewport_get_scale (viewport);
  float height = gtk_widget_get_height (GTK_WIDGET (self->lane));
  GdkRGBA color = lw_color_with_alpha (lw_palette_get (LW_COLOR_RANGE), 0.5f);
  const GskColorStop stops[] = { { 0, lw_color_with_alpha (color, 0.4f) },
                                 { 1, lw_color_with_alpha (color, 0.04f) } };

  for (int side = -1; side <= 1 && width >= 1; side += 2)
    {
      float top = round (
        lw_viewport_time_to_x (viewport, side < 0 ? self->move.keys.start : self->move.keys.end));
      float foot = roundf (top + side * width);

      gtk_snapshot_append_linear_gradient (
        snapshot, &GRAPHENE_RECT_INIT (MIN (top, foot), 0, fabsf (foot - top), height),
        &GRAPHENE_POINT_INIT (top, 0), &GRAPHENE_POINT_INIT (foot, 0), stops, G_N_ELEMENTS (stops));
      gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (foot, 0, 1, height));
    }
}

static char *
dup_readout (const LwKeyDrag *self)
{
  LwViewport *viewport = lw_lane_get_viewport (self->lane);
  g_autofree char *time = lw_format_time (viewport, self->time + self->shift, 0);
  int n_frames = lw_rate_get_frame (lw_viewport_get_rate (viewport), self->shift, LW_ROUND_NEAREST);
  GString *text = g_string_new (NULL);
  char value[16], change[16];

  lw_format_value (self->channel, self->value + self->change, FALSE, value, sizeof value);
  lw_format_value (self->channel, self->change, TRUE, change, sizeof change);
  g_string_printf (text, "%s  ·  %s", self->channel->name, time);
  if (n_frames != 0)
    g_string_append_printf (text, P_ (" (%+d frame)", " (%+d frames)", ABS (n_frames)), n_frames);
  g_string_append_printf (text, "  ·  %s (%s)", value, change);

  if (is_soft (self))
    {
      g_autofree char *length = lw_falloff_field_dup_text (lw_lane_get_editor (self->lane));

      g_string_append (text, "  ·  ");
      g_string_append_printf (text, _ ("falloff %s"), length);
    }

  return g_string_free (text, FALSE);
}

/* It keeps to an edge, on the side that the drag moves away from, so as not to hide the bump. */
static void
snapshot_readout (const LwKeyDrag *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self->lane);
  g_autofree char *text = dup_readout (self);
  g_autoptr (PangoLayout) layout = lw_lane_create_layout (self->lane, text, -1, LW_TEXT_PLAIN);
  GdkRGBA back = lw_color_with_alpha (lw_palette_get (LW_COLOR_TEXT), 0.9f);
  double x =
    round (lw_viewport_time_to_x (lw_lane_get_viewport (self->lane), self->time + self->shift));
  int height = gtk_widget_get_height (widget);
  int y = lw_value_axis_to_y (self->axis, self->value + self->change) > height / 2.0
            ? 4
            : height - READOUT_HEIGHT - 5;
  GskRoundedRect box;
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  width += 2 * READOUT_PADDING;
  x += x + READOUT_GAP + width < gtk_widget_get_width (widget) - LW_LANE_HEADER_WIDTH
         ? READOUT_GAP
         : -READOUT_GAP - width;

  gsk_rounded_rect_init_from_rect (&box, &GRAPHENE_RECT_INIT (x, y, width, READOUT_HEIGHT), 5);
  gtk_snapshot_push_rounded_clip (snapshot, &box);
  gtk_snapshot_append_color (snapshot, &back, &box.bounds);
  gtk_snapshot_pop (snapshot);
  lw_lane_snapshot_text (self->lane, snapshot, text,
                         GRAPHENE_POINT_INIT (x + READOUT_PADDING, y + READOUT_HEIGHT / 2.0f), -1,
                         LW_TEXT_PLAIN, lw_palette_get (LW_COLOR_BODY));
}

void
lw_key_drag_snapshot (const LwKeyDrag *self, GtkSnapshot *snapshot)
{
  if (!lw_key_drag_is_on (self) || !self->has_moved)
    return;

  if (is_soft (self))
    snapshot_falloff (self, snapshot);
  snapshot_readout (self, snapshot);
}
