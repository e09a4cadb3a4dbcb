#include "timeline/lw-timeline-input.h"

#include <math.h>

#include "timeline/lw-lane.h"

#define ZOOM_PER_NOTCH 1.3
#define PAN_PER_NOTCH 60
#define PIXELS_PER_NOTCH 25

typedef enum
{
  DRAG_SCRUB,
  DRAG_RANGE,
  DRAG_PAN,
} DragKind;

typedef struct
{
  GtkWidget *area;
  GtkWidget *scrolled;
  LwViewport *viewport;
  graphene_point_t pointer;

  DragKind kind;
  double start_x;
  double start_time;
  double last_offset;
  double last_pinch;
} Input;

static double
get_time (const Input *self, double x)
{
  return CLAMP (lw_viewport_x_to_time (self->viewport, x - LW_LANE_HEADER_WIDTH), 0,
                lw_viewport_get_duration (self->viewport));
}

/* Holding the pointer past either edge keeps the view moving. */
static void
pan_to_pointer (const Input *self, double x)
{
  double past_right = x - gtk_widget_get_width (self->area) + 1;
  double past_left = x - LW_LANE_HEADER_WIDTH;

  if (past_left < 0 || past_right > 0)
    lw_viewport_pan (self->viewport, (past_left < 0 ? past_left : past_right) / 2);
}

static void
on_drag_update (GtkGestureDrag *drag, double offset_x, double offset_y, Input *self)
{
  double x = self->start_x + offset_x;
  double time;

  if (self->kind == DRAG_PAN)
    {
      lw_viewport_pan (self->viewport, self->last_offset - offset_x);
      self->last_offset = offset_x;
      return;
    }

  pan_to_pointer (self, x);
  time = get_time (self, x);
  if (self->kind == DRAG_SCRUB)
    g_signal_emit_by_name (self->viewport, "scrubbed", time);
  else
    lw_viewport_set_range (self->viewport,
                           (LwRange){ MIN (time, self->start_time), MAX (time, self->start_time) });
}

static void
on_drag_begin (GtkGestureDrag *drag, double x, double y, Input *self)
{
  GtkWidget *target = gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT);
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag));
  gboolean is_shifted =
    (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (drag)) & GDK_SHIFT_MASK)
    != 0;

  if (x < LW_LANE_HEADER_WIDTH
      || (target != NULL && gtk_widget_get_ancestor (target, GTK_TYPE_SCROLLBAR) != NULL))
    {
      gtk_gesture_set_state (GTK_GESTURE (drag), GTK_EVENT_SEQUENCE_DENIED);
      return;
    }

  gtk_gesture_set_state (GTK_GESTURE (drag), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (self->area);

  self->kind = button == GDK_BUTTON_MIDDLE                    ? DRAG_PAN
               : is_shifted || button == GDK_BUTTON_SECONDARY ? DRAG_RANGE
                                                              : DRAG_SCRUB;
  self->start_x = x;
  self->start_time = get_time (self, x);
  self->last_offset = 0;
  on_drag_update (drag, 0, 0, self);
}

static void
on_drag_end (GtkGestureDrag *drag, double offset_x, double offset_y, Input *self)
{
  if (self->kind == DRAG_RANGE)
    g_signal_emit_by_name (self->viewport, "range-dragged");
  self->kind = DRAG_SCRUB;
}

static void
on_motion (GtkEventControllerMotion *motion, double x, double y, Input *self)
{
  self->pointer = GRAPHENE_POINT_INIT (x, y);
}

static void
zoom_at_pointer (const Input *self, double factor)
{
  lw_viewport_zoom (self->viewport, factor, MAX (0, self->pointer.x - LW_LANE_HEADER_WIDTH));
}

static gboolean
on_scroll (GtkEventControllerScroll *scroll, double dx, double dy, Input *self)
{
  GdkModifierType state =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double notch =
    gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_SURFACE ? PIXELS_PER_NOTCH : 1;
  graphene_rect_t bounds;

  if ((state & GDK_SHIFT_MASK) != 0 || fabs (dx) > fabs (dy))
    {
      lw_viewport_pan (self->viewport, (dx + dy) / notch * PAN_PER_NOTCH);
      return GDK_EVENT_STOP;
    }

  if ((state & GDK_CONTROL_MASK) == 0
      && gtk_widget_compute_bounds (self->scrolled, self->area, &bounds)
      && graphene_rect_contains_point (&bounds, &self->pointer))
    return GDK_EVENT_PROPAGATE;

  zoom_at_pointer (self, pow (ZOOM_PER_NOTCH, -dy / notch));
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (GtkGesture *pinch, GdkEventSequence *sequence, Input *self)
{
  self->last_pinch = 1;
}

static void
on_pinch (GtkGestureZoom *pinch, double scale, Input *self)
{
  zoom_at_pointer (self, scale / self->last_pinch);
  self->last_pinch = scale;
}

static gpointer
add_controller (Input *self, gpointer controller)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->area, controller);

  return controller;
}

static void
input_free (gpointer data)
{
  g_object_unref (((Input *) data)->viewport);
  g_free (data);
}

void
lw_timeline_input_attach (GtkWidget *area, GtkWidget *scrolled, LwViewport *viewport)
{
  Input *self = g_new0 (Input, 1);
  GtkGestureSingle *drag;
  GtkGesture *pinch;

  *self = (Input){ area, scrolled, g_object_ref (viewport) };
  g_object_set_data_full (G_OBJECT (area), "lw-timeline-input", self, input_free);

  drag = add_controller (self, gtk_gesture_drag_new ());
  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);

  pinch = add_controller (self, gtk_gesture_zoom_new ());
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  g_signal_connect (add_controller (self, gtk_event_controller_motion_new ()), "motion",
                    G_CALLBACK (on_motion), self);
  g_signal_connect (
    add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
    "scroll", G_CALLBACK (on_scroll), self);
}
