/* The pointer and the keyboard on a curve's lane. */

#include <math.h>

#include "model/lw-i18n.h"
#include "timeline/curves/lw-curve-lane-private.h"
#include "timeline/curves/lw-curve-menu.h"
#include "timeline/editor/lw-edit-menu.h"

#define REACH 6

static double
get_scale (LwCurveLane *self)
{
  return lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));
}

/* Finds the time of the key under @pointer. */
static gboolean
pick_key (LwCurveLane *self, const LwPointer *pointer, double *time)
{
  double reach = REACH / get_scale (self);
  double nearest = REACH;
  LwKeySpan span;

  if (self->curve == NULL || pointer->is_on_header)
    return FALSE;

  span =
    lw_channel_find_keys (self->curve, (LwRange){ pointer->time - reach, pointer->time + reach });
  for (gsize i = span.first; i < span.end; i++)
    {
      double distance =
        hypot ((self->curve->times[i] - pointer->time) * get_scale (self),
               _lw_curve_lane_value_to_y (self, self->curve->values[i]) - pointer->y);

      if (distance < nearest && _lw_curve_lane_shows_key (self, i))
        {
          nearest = distance;
          *time = self->curve->times[i];
        }
    }

  return nearest < REACH;
}

static const char *
get_cursor (LwLane *lane, const LwPointer *pointer)
{
  double time = 0;

  return pick_key (LW_CURVE_LANE (lane), pointer, &time) ? "move" : NULL;
}

/* No lane grows or shrinks until the release, or the key would leave the pointer. */
static void
choose_in_place (LwCurveLane *self, gboolean is_alone)
{
  const char *const alone[] = { self->channel->name, NULL };

  if (!is_alone && self->is_chosen)
    return;

  lw_curve_selection_set_keys (self->selection, NULL);
  lw_curve_selection_choose (self->selection, alone, lw_curve_selection_get_lead (self->selection));
}

static void
select_key (LwCurveLane *self, double time, gboolean extends)
{
  const LwRange *keys;

  choose_in_place (self, FALSE);
  keys = lw_curve_selection_get_keys (self->selection);
  if (keys != NULL && extends)
    lw_curve_selection_set_keys (self->selection,
                                 &(LwRange){ MIN (keys->start, time), MAX (keys->end, time) });
  else if (keys == NULL || time < keys->start - 1e-6 || time > keys->end + 1e-6)
    lw_curve_selection_set_keys (self->selection, &(LwRange){ time, time });
}

void
_lw_curve_lane_end_move (LwCurveLane *self)
{
  g_clear_pointer (&self->move.document, lw_document_unref);
  g_clear_pointer (&self->move.curve, lw_channel_unref);
  g_clear_pointer (&self->latest, lw_document_unref);
}

static void
begin_move (LwCurveLane *self, const LwPointer *pointer, double time)
{
  LwDocument *document = lw_clip_get_document (lw_lane_get_clip (LW_LANE (self)));

  _lw_curve_lane_end_move (self);
  self->move = (LwKeyMove){ lw_document_ref (document), lw_channel_ref (self->curve),
                            *lw_curve_selection_get_keys (self->selection) };
  self->latest = lw_document_ref (document);
  self->press = *pointer;
  self->press_time = time;
  self->press_scale = (_lw_curve_lane_y_to_value (self, 0) - _lw_curve_lane_y_to_value (self, 1))
                      / lw_channel_get_edit_unit (self->curve);
}

static gboolean
add_key (LwCurveLane *self, const LwPointer *pointer)
{
  choose_in_place (self, TRUE);
  if (!lw_curve_selection_check (self->selection))
    return FALSE;

  lw_curve_selection_add_keys (
    self->selection, lw_editor_snap (lw_lane_get_editor (LW_LANE (self)), pointer->time),
    _lw_curve_lane_y_to_value (self, pointer->y) / lw_channel_get_edit_unit (self->curve));
  begin_move (self, pointer, lw_curve_selection_get_keys (self->selection)->start);

  return TRUE;
}

static gboolean
press (LwLane *lane, const LwPointer *pointer)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  LwPointer miss = self->miss;
  double time = 0;

  self->miss = (LwPointer){ 0 };
  self->wants_value = FALSE;
  if (pick_key (self, pointer, &time))
    {
      self->wants_value = pointer->n_presses == 2;
      select_key (self, time, (pointer->modifiers & GDK_SHIFT_MASK) != 0);
      begin_move (self, pointer, time);
      return TRUE;
    }

  /* A first click on a key grows its lane, which may leave the second over nothing. */
  if (pointer->n_presses == 2 && miss.n_presses == 1
      && fabs (pointer->time - miss.time) * get_scale (self) < REACH)
    return add_key (self, pointer);

  self->miss = *pointer;

  lw_curve_selection_set_keys (self->selection, NULL);
  return FALSE;
}

/* A capture's frames are close, so its drags keep to one axis, as any does with Shift. */
static void
drag (LwLane *lane, const LwPointer *pointer)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  LwClip *clip = lw_lane_get_clip (lane);
  double later = pointer->time - self->press.time;
  double up = self->press.y - pointer->y;
  gboolean is_sideways = fabs (later) * get_scale (self) > fabs (up);
  gboolean is_free;
  double shift = 0;

  /* An undo in mid-drag ends it. */
  if (self->latest != lw_clip_get_document (clip) || !self->is_chosen)
    return;

  is_free =
    self->move.curve->keying != LW_KEYS_SAMPLED && (pointer->modifiers & GDK_SHIFT_MASK) == 0;
  if ((is_free || is_sideways) && fabs (later) * get_scale (self) > REACH / 2.0)
    shift = lw_editor_snap (lw_lane_get_editor (lane), self->press_time + later) - self->press_time;
  if (!lw_curve_selection_move_keys (self->selection, &self->move, shift,
                                     is_free || !is_sideways ? up * self->press_scale : 0,
                                     LW_GESTURE_DRAG))
    lw_clip_abandon (clip, LW_GESTURE_DRAG);

  lw_document_unref (self->latest);
  self->latest = lw_document_ref (lw_clip_get_document (clip));
}

static void
release (LwLane *lane, gboolean was_dragged)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  gboolean was_abandoned = lw_clip_get_document (lw_lane_get_clip (lane)) == self->move.document;

  if (!self->is_chosen)
    was_dragged = TRUE;
  else if (!was_dragged && (self->press.modifiers & GDK_SHIFT_MASK) == 0)
    lw_curve_selection_set_keys (self->selection, &(LwRange){ self->press_time, self->press_time });
  else if (was_abandoned)
    lw_curve_selection_set_keys (self->selection, &self->move.keys);

  _lw_curve_lane_end_move (self);
  _lw_curve_lane_settle (self);
  if (self->is_chosen)
    lw_curve_selection_lead_with (self->selection, self->channel->name);
  if (self->wants_value && !was_dragged)
    lw_editable_run (LW_EDITABLE (self->selection), LW_COMMAND_CHANGE, 0);
}

static GMenuModel *
create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  GMenu *menu = g_menu_new ();
  double time = 0;

  choose_in_place (self, FALSE);
  if (pick_key (self, pointer, &time))
    select_key (self, time, FALSE);

  if (self->curve != NULL)
    {
      lw_edit_menu_add (menu, _ ("C_hange the Value…"), "win.change", "F2");
      lw_edit_menu_add (menu, _ ("_Insert a Key at the Playhead"), "win.insert", "Insert");
    }
  lw_edit_menu_add_clipboard (menu);
  lw_curve_menu_fill (menu);

  return G_MENU_MODEL (menu);
}

static void
on_clicked (GtkEventController *click, int n_presses, double x, double y, LwCurveLane *self)
{
  if (x >= LW_LANE_HEADER_WIDTH)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "chosen", gtk_event_controller_get_current_event_state (click));
}

static gboolean
on_key_pressed (GtkEventController *keys,
                guint keyval,
                guint keycode,
                GdkModifierType modifiers,
                LwCurveLane *self)
{
  if (keyval != GDK_KEY_Return && keyval != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;

  g_signal_emit_by_name (self, "chosen", modifiers);
  return GDK_EVENT_STOP;
}

/* Has the whole name, which the header may have shortened. */
static gboolean
on_query_tooltip (LwCurveLane *self, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = g_strjoin (
    "\n", self->channel->name,
    self->source == NULL
      ? _ ("Baked from the cues or the recipe. To edit it, use Curves ▸ Make Curves Editable")
      : NULL,
    NULL);

  gtk_tooltip_set_text (tooltip, text);

  return x < LW_LANE_HEADER_WIDTH;
}

void
_lw_curve_lane_init_input (LwCurveLane *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect (click, "released", G_CALLBACK (on_clicked), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

void
_lw_curve_lane_class_init_input (LwLaneClass *klass)
{
  klass->get_cursor = get_cursor;
  klass->press = press;
  klass->drag = drag;
  klass->release = release;
  klass->create_menu = create_menu;
}
