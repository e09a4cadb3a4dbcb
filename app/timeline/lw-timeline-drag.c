#include "timeline/lw-timeline-drag.h"

#include <math.h>

#include "timeline/lanes/lw-lane.h"

#define DRAG_KEY "lw-timeline-drag"

/* A hand that clicks moves this far without meaning to. */
#define CLICK_SLOP 4

/* The lowest pixels of a header, by which a lane is resized. */
#define EDGE_HEIGHT 5

typedef enum
{
  DRAG_NONE,
  DRAG_SCRUB,
  DRAG_RANGE,
  DRAG_PAN,
  DRAG_LANE,
  DRAG_RESIZE,
} DragKind;

typedef struct
{
  GtkWidget *area;
  LwEditor *editor;
  LwViewport *viewport;
  GtkWidget *menu; /* a child of the area; nullable */

  DragKind kind;
  LwLane *lane;         /* weak; where the button went down */
  LwDocument *document; /* as a lane's drag left it; nullable */
  guint button;
  graphene_point_t start;
  double start_time;
  graphene_point_t last_offset;
  LwPointer pointer; /* as the lane last had it */
  double notches;    /* of the wheel, that have yet to make a step */
  int start_height;
  guint32 press_time;
  int n_presses;
  gboolean has_moved;
} Drag;

static LwLane *
pick_lane (const Drag *self, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT);

  return target != NULL ? LW_LANE (gtk_widget_get_ancestor (target, LW_TYPE_LANE)) : NULL;
}

static LwPointer
get_pointer (const Drag *self, gpointer controller, LwLane *lane, double x, double y)
{
  gtk_widget_translate_coordinates (self->area, GTK_WIDGET (lane), x, y, NULL, &y);

  return (LwPointer){
    lw_viewport_x_to_time (self->viewport, x - LW_LANE_HEADER_WIDTH),
    y,
    x < LW_LANE_HEADER_WIDTH,
    gtk_event_controller_get_current_event_state (controller),
    self->n_presses,
  };
}

static gboolean
is_on_resizing_edge (const Drag *self, LwLane *lane, double x, double y)
{
  return lane != NULL && LW_LANE_GET_CLASS (lane)->height_key != NULL && lw_lane_has_body (lane)
         && x < LW_LANE_HEADER_WIDTH
         && gtk_widget_translate_coordinates (self->area, GTK_WIDGET (lane), x, y, NULL, &y)
         && y >= gtk_widget_get_height (GTK_WIDGET (lane)) - EDGE_HEIGHT;
}

static double
get_time (const Drag *self, double x)
{
  return CLAMP (lw_viewport_x_to_time (self->viewport, x - LW_LANE_HEADER_WIDTH), 0,
                lw_viewport_get_duration (self->viewport));
}

/* Holding the pointer past either edge keeps the view moving. */
static void
pan_to_pointer (const Drag *self, double x)
{
  double past_right = x - gtk_widget_get_width (self->area) + 1;
  double past_left = x - LW_LANE_HEADER_WIDTH;

  if (past_left < 0 || past_right > 0)
    lw_viewport_pan (self->viewport, (past_left < 0 ? past_left : past_right) / 2);
}

static void
remove_menu (Drag *self)
{
  g_clear_pointer (&self->menu, gtk_widget_unparent);
}

static gboolean
show_menu (Drag *self, LwLane *lane, const LwPointer *pointer, graphene_point_t place)
{
  LwLaneClass *klass = LW_LANE_GET_CLASS (lane);
  g_autoptr (GMenuModel) model =
    klass->create_menu != NULL ? klass->create_menu (lane, pointer) : NULL;

  if (model == NULL)
    return FALSE;

  remove_menu (self);
  self->menu = gtk_popover_menu_new_from_model (model);
  gtk_widget_set_parent (self->menu, self->area);
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ place.x, place.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));

  return TRUE;
}

static void
note_document (Drag *self)
{
  const LwDocument *document = lw_clip_get_document (lw_editor_get_clip (self->editor));

  g_clear_pointer (&self->document, lw_document_unref);
  self->document = lw_document_ref (document);
}

static void
release_lane (Drag *self)
{
  self->kind = DRAG_NONE;
  g_clear_pointer (&self->document, lw_document_unref);
  if (self->lane != NULL && LW_LANE_GET_CLASS (self->lane)->release != NULL)
    LW_LANE_GET_CLASS (self->lane)->release (self->lane, self->has_moved);
  lw_clip_seal (lw_editor_get_clip (self->editor));
}

/* A lane drags from what it saw at the press, and would write that over an Undo or another edit. */
static void
let_go_if_overtaken (Drag *self)
{
  if (self->kind != DRAG_LANE
      || self->document == lw_clip_get_document (lw_editor_get_clip (self->editor)))
    return;

  self->has_moved = TRUE;
  release_lane (self);
}

static void
drag_lane (Drag *self)
{
  if (self->lane == NULL || LW_LANE_GET_CLASS (self->lane)->drag == NULL)
    return;

  LW_LANE_GET_CLASS (self->lane)->drag (self->lane, &self->pointer);
  note_document (self);
}

static gboolean
is_dragging_softly (const Drag *self)
{
  return self->kind == DRAG_LANE && self->lane != NULL
         && LW_LANE_GET_CLASS (self->lane)->has_falloff;
}

static void
on_falloff_changed (GtkWidget *area)
{
  Drag *self = g_object_get_data (G_OBJECT (area), DRAG_KEY);

  let_go_if_overtaken (self);
  if (is_dragging_softly (self) && self->has_moved)
    drag_lane (self);
}

gboolean
lw_timeline_drag_take_wheel (GtkWidget *area, double notches)
{
  Drag *self = g_object_get_data (G_OBJECT (area), DRAG_KEY);

  if (!is_dragging_softly (self))
    return FALSE;

  self->notches += notches;
  if (fabs (self->notches) >= 1)
    {
      lw_editor_step_falloff (self->editor, self->notches > 0 ? 1 : -1);
      self->notches = 0;
    }

  return TRUE;
}

static void
on_update (GtkGestureDrag *gesture, double offset_x, double offset_y, Drag *self)
{
  double x = self->start.x + offset_x;
  double time;

  let_go_if_overtaken (self);
  self->has_moved |= hypot (offset_x, offset_y) > CLICK_SLOP;
  if (self->kind == DRAG_PAN)
    {
      lw_viewport_pan (self->viewport, self->last_offset.x - offset_x);
      if (self->lane != NULL && LW_LANE_GET_CLASS (self->lane)->pan_values != NULL)
        LW_LANE_GET_CLASS (self->lane)->pan_values (self->lane, offset_y - self->last_offset.y);
      self->last_offset = GRAPHENE_POINT_INIT (offset_x, offset_y);
      return;
    }
  if (self->kind == DRAG_NONE || (self->kind != DRAG_SCRUB && !self->has_moved))
    return;

  if (self->kind == DRAG_RESIZE)
    {
      if (self->lane != NULL)
        lw_lane_set_wanted_height (self->lane, MAX (1, self->start_height + (int) offset_y));
      return;
    }

  pan_to_pointer (self, x);
  time = get_time (self, x);
  if (self->kind == DRAG_SCRUB)
    {
      lw_editor_scrub (self->editor, time);
    }
  else if (self->kind == DRAG_RANGE)
    {
      lw_viewport_set_range (
        self->viewport, (LwRange){ MIN (time, self->start_time), MAX (time, self->start_time) });
    }
  else if (self->lane != NULL)
    {
      self->pointer = get_pointer (self, gesture, self->lane, x, self->start.y + offset_y);
      drag_lane (self);
    }
}

static void
count_press (Drag *self, GtkEventController *controller, double x, double y)
{
  guint32 now = gtk_event_controller_get_current_event_time (controller);
  int interval;

  g_object_get (gtk_widget_get_settings (self->area), "gtk-double-click-time", &interval, NULL);
  if (self->has_moved || now - self->press_time > (guint32) interval
      || hypot (x - self->start.x, y - self->start.y) > CLICK_SLOP)
    self->n_presses = 0;

  self->n_presses++;
  self->press_time = now;
  self->start = GRAPHENE_POINT_INIT (x, y);
  self->has_moved = FALSE;
}

static DragKind
choose_kind (Drag *self, GtkEventController *controller)
{
  LwPointer pointer;

  if (self->button == GDK_BUTTON_MIDDLE)
    return DRAG_PAN;
  if (self->button == GDK_BUTTON_SECONDARY)
    return self->start.x < LW_LANE_HEADER_WIDTH ? DRAG_NONE : DRAG_RANGE;

  if (is_on_resizing_edge (self, self->lane, self->start.x, self->start.y))
    {
      self->start_height = gtk_widget_get_height (GTK_WIDGET (self->lane));
      if (self->n_presses == 2)
        lw_lane_set_wanted_height (self->lane, 0);
      return DRAG_RESIZE;
    }

  if (self->lane != NULL && LW_LANE_GET_CLASS (self->lane)->press != NULL)
    {
      pointer = get_pointer (self, controller, self->lane, self->start.x, self->start.y);
      if (LW_LANE_GET_CLASS (self->lane)->press (self->lane, &pointer))
        return DRAG_LANE;
    }

  return gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK ? DRAG_RANGE
                                                                                    : DRAG_SCRUB;
}

static void
on_begin (GtkGestureDrag *gesture, double x, double y, Drag *self)
{
  GtkWidget *target = gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT);

  self->kind = DRAG_NONE;
  self->button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  if ((x < LW_LANE_HEADER_WIDTH && self->button != GDK_BUTTON_SECONDARY
       && !is_on_resizing_edge (self, pick_lane (self, x, y), x, y))
      || GTK_IS_EDITABLE (target)
      || (target != NULL && gtk_widget_get_ancestor (target, GTK_TYPE_SCROLLBAR) != NULL))
    {
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_DENIED);
      return;
    }

  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (self->area);

  count_press (self, GTK_EVENT_CONTROLLER (gesture), x, y);
  g_set_weak_pointer (&self->lane, pick_lane (self, x, y));
  self->start_time = get_time (self, x);
  self->last_offset = GRAPHENE_POINT_INIT (0, 0);
  self->kind = choose_kind (self, GTK_EVENT_CONTROLLER (gesture));
  if (self->kind == DRAG_LANE)
    note_document (self);
  on_update (gesture, 0, 0, self);
}

static void
on_end (GtkGestureDrag *gesture, double offset_x, double offset_y, Drag *self)
{
  let_go_if_overtaken (self);
  if (self->kind == DRAG_LANE)
    {
      release_lane (self);
    }
  else if (self->button == GDK_BUTTON_SECONDARY && !self->has_moved && self->lane != NULL)
    {
      LwPointer pointer = get_pointer (self, gesture, self->lane, self->start.x, self->start.y);

      show_menu (self, self->lane, &pointer, self->start);
    }
  else if (self->kind == DRAG_RANGE)
    {
      if (!self->has_moved)
        lw_viewport_set_range (self->viewport, (LwRange){ 0 });
      g_signal_emit_by_name (self->viewport, "range-dragged");
    }

  self->kind = DRAG_NONE;
}

/* A press that a dialog cuts short ends too, but is no click. One that a motion cuts short is:
 * after a layout GDK makes up a motion with the buttons as they are by then, which can overtake the
 * release of a quick click. */
static void
on_cancel (GtkGesture *gesture, GdkEventSequence *sequence, Drag *self)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));

  if (event == NULL || gdk_event_get_event_type (event) != GDK_MOTION_NOTIFY)
    self->has_moved = TRUE;
}

static void
on_motion (GtkEventControllerMotion *motion, double x, double y, Drag *self)
{
  LwLane *lane = self->kind == DRAG_NONE ? pick_lane (self, x, y) : NULL;
  const char *cursor = NULL;
  LwPointer pointer;

  if (lane == NULL)
    return;

  pointer = get_pointer (self, motion, lane, x, y);
  if (is_on_resizing_edge (self, lane, x, y))
    cursor = "row-resize";
  else if (!pointer.is_on_header && LW_LANE_GET_CLASS (lane)->get_cursor != NULL)
    cursor = LW_LANE_GET_CLASS (lane)->get_cursor (lane, &pointer);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (lane), cursor);
}

/* Calls a drag off, or else drops the selection. */
static gboolean
on_escape (GtkWidget *area, GVariant *parameter, gpointer data)
{
  Drag *self = data;

  if (self->kind == DRAG_LANE)
    {
      lw_clip_abandon (lw_editor_get_clip (self->editor), LW_GESTURE_DRAG);
      self->has_moved = TRUE;
      release_lane (self);
    }
  else
    {
      lw_editable_deselect (lw_editor_get_target (self->editor));
      lw_editor_set_target (self->editor, lw_editor_get_target (self->editor));
    }

  return TRUE;
}

static gboolean
on_menu_key (GtkWidget *area, GVariant *parameter, gpointer data)
{
  Drag *self = data;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (area));
  LwLane *lane = LW_IS_LANE (focus) ? LW_LANE (focus) : self->lane;
  LwPointer pointer = { lw_viewport_get_playhead (self->viewport) };
  double x = lw_viewport_time_to_x (self->viewport, pointer.time) + LW_LANE_HEADER_WIDTH;
  graphene_rect_t bounds;

  if (lane == NULL || !gtk_widget_compute_bounds (GTK_WIDGET (lane), area, &bounds))
    return FALSE;

  pointer.y = bounds.size.height / 2;
  return show_menu (self, lane, &pointer,
                    GRAPHENE_POINT_INIT (CLAMP (x, LW_LANE_HEADER_WIDTH, bounds.size.width - 1),
                                         bounds.origin.y + pointer.y));
}

static void
add_key (Drag *self, GtkEventController *keys, const char *trigger, GtkShortcutFunc func)
{
  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                                                      gtk_callback_action_new (func, self, NULL)));
}

static void
drag_free (gpointer data)
{
  Drag *self = data;

  g_clear_weak_pointer (&self->lane);
  g_clear_pointer (&self->document, lw_document_unref);
  g_object_unref (self->editor);
  g_free (self);
}

void
lw_timeline_drag_attach (GtkWidget *area, LwEditor *editor)
{
  Drag *self = g_new (Drag, 1);
  GtkGesture *gesture = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  *self = (Drag){ area, g_object_ref (editor), lw_editor_get_viewport (editor) };
  g_object_set_data_full (G_OBJECT (area), DRAG_KEY, self, drag_free);
  g_signal_connect_object (editor, "notify::falloff", G_CALLBACK (on_falloff_changed), area,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (area, "unrealize", G_CALLBACK (remove_menu), self);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (gesture), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (gesture), GTK_PHASE_CAPTURE);
  g_signal_connect (gesture, "drag-begin", G_CALLBACK (on_begin), self);
  g_signal_connect (gesture, "drag-update", G_CALLBACK (on_update), self);
  g_signal_connect (gesture, "drag-end", G_CALLBACK (on_end), self);
  g_signal_connect (gesture, "cancel", G_CALLBACK (on_cancel), self);
  g_signal_connect (motion, "motion", G_CALLBACK (on_motion), self);
  add_key (self, keys, "Escape", on_escape);
  add_key (self, keys, "Menu|<Shift>F10", on_menu_key);

  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (gesture));
  gtk_widget_add_controller (area, motion);
  gtk_widget_add_controller (area, keys);
}
