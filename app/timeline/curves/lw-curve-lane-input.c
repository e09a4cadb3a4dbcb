/* The pointer and the keyboard on a curve's lane. */

#include <math.h>

#include "model/lw-i18n.h"
#include "timeline/curves/lw-curve-lane-private.h"
#include "timeline/curves/lw-curve-menu.h"

static double
get_scale (LwCurveLane *self)
{
  return lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));
}

/* Finds the time of the key under @pointer. */
static gboolean
pick_key (LwCurveLane *self, const LwPointer *pointer, double *time)
{
  return !pointer->is_on_header
         && lw_plot_pick_key (_lw_curve_lane_get_plot (self), get_scale (self), pointer, time)
              < LW_PLOT_REACH;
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
  const char *const alone[] = { self->plot.channel->name, NULL };

  if (!is_alone && self->is_chosen)
    return;

  lw_curve_selection_set_keys (self->selection, NULL);
  lw_curve_selection_choose (self->selection, alone, lw_curve_selection_get_lead (self->selection));
}

static void
select_key (LwCurveLane *self, double time, gboolean extends)
{
  choose_in_place (self, FALSE);
  lw_curve_selection_pick_key (self->selection, NULL, time, extends);
}

static void
begin_drag (LwCurveLane *self, const LwPointer *pointer, double time)
{
  lw_key_drag_begin (&self->drag, LW_LANE (self), _lw_curve_lane_get_plot (self), pointer, time,
                     LW_GRIP_KEY);
}

static gboolean
add_key (LwCurveLane *self, const LwPointer *pointer)
{
  choose_in_place (self, TRUE);
  if (!lw_curve_selection_check (self->selection))
    return FALSE;

  lw_curve_selection_add_keys (
    self->selection, lw_editor_snap (lw_lane_get_editor (LW_LANE (self)), pointer->time),
    lw_value_axis_to_value (_lw_curve_lane_get_plot (self)->axis, pointer->y)
      / lw_channel_get_edit_unit (self->plot.curve));
  begin_drag (self, pointer, lw_curve_selection_get_keys (self->selection)->start);

  return TRUE;
}

static gboolean
press (LwLane *lane, const LwPointer *pointer)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  LwPointer miss = self->miss;
  double time = 0;

  self->miss = (LwPointer){ 0 };
  if (pick_key (self, pointer, &time))
    {
      select_key (self, time, (pointer->modifiers & GDK_SHIFT_MASK) != 0);
      begin_drag (self, pointer, time);
      self->drag.wants_value = pointer->n_presses == 2;
      return TRUE;
    }

  /* A first click on a key grows its lane, which may leave the second over nothing. */
  if (pointer->n_presses == 2 && miss.n_presses == 1
      && fabs (pointer->time - miss.time) * get_scale (self) < LW_PLOT_REACH)
    return add_key (self, pointer);

  self->miss = *pointer;

  lw_curve_selection_set_keys (self->selection, NULL);
  return FALSE;
}

static void
drag (LwLane *lane, const LwPointer *pointer)
{
  lw_key_drag_update (&LW_CURVE_LANE (lane)->drag, pointer);
}

static void
release (LwLane *lane, gboolean was_dragged)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);

  lw_key_drag_end (&self->drag, was_dragged);
  _lw_curve_lane_settle (self);
  if (self->is_chosen)
    lw_curve_selection_lead_with (self->selection, self->plot.channel->name);
}

static GMenuModel *
create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwCurveLane *self = LW_CURVE_LANE (lane);
  double time = 0;

  choose_in_place (self, FALSE);
  if (pick_key (self, pointer, &time))
    select_key (self, time, FALSE);

  return lw_curve_menu_new (self->plot.curve != NULL);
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

/* Returns %NULL for a lane that can be edited. */
static const char *
get_advice (LwCurveLane *self)
{
  if (self->plot.source != NULL)
    return NULL;
  if (lw_curve_selection_is_mapped_angle (self->selection, self->plot.channel->name))
    return _ ("The mapping turns the angles. Correct them in the graph editor");

  return _ (
    "Baked from the cues or the recipe. Correct it in the graph editor, or use Curves ▸ Make Curves Editable");
}

/* Has the whole name, which the header may have shortened. */
static gboolean
on_query_tooltip (LwCurveLane *self, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = g_strjoin ("\n", self->plot.channel->name, get_advice (self), NULL);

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
