#include "timeline/lw-timeline-input.h"

#include <math.h>

#include "timeline/lanes/lw-lane.h"
#include "timeline/lw-timeline-drag.h"

#define ZOOM_PER_NOTCH 1.3
#define PAN_PER_NOTCH 60
#define PIXELS_PER_NOTCH 25

typedef struct
{
  GtkWidget *area;
  GtkWidget *scrolled;
  LwViewport *viewport;
  graphene_point_t pointer;

  double last_pinch;
} Input;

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
is_over_scrolling_lanes (const Input *self)
{
  GtkWidget *target =
    gtk_widget_pick (self->area, self->pointer.x, self->pointer.y, GTK_PICK_DEFAULT);
  GtkWidget *window =
    target != NULL ? gtk_widget_get_ancestor (target, GTK_TYPE_SCROLLED_WINDOW) : NULL;
  GtkAdjustment *vertical;

  if (window == NULL)
    return FALSE;

  vertical = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (window));
  return window == self->scrolled
         || gtk_adjustment_get_upper (vertical) > gtk_adjustment_get_page_size (vertical);
}

static gboolean
zoom_values (const Input *self, GdkModifierType state, double factor)
{
  GtkWidget *lane =
    gtk_widget_pick (self->area, self->pointer.x, self->pointer.y, GTK_PICK_DEFAULT);
  LwPointer pointer = { lw_viewport_x_to_time (self->viewport,
                                               self->pointer.x - LW_LANE_HEADER_WIDTH),
                        .modifiers = state };

  return LW_IS_LANE (lane) && LW_LANE_GET_CLASS (lane)->zoom_values != NULL
         && gtk_widget_translate_coordinates (self->area, lane, 0, self->pointer.y, NULL,
                                              &pointer.y)
         && LW_LANE_GET_CLASS (lane)->zoom_values (LW_LANE (lane), &pointer, factor);
}

static gboolean
on_scroll (GtkEventControllerScroll *scroll, double dx, double dy, Input *self)
{
  GdkModifierType state =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double notch =
    gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_SURFACE ? PIXELS_PER_NOTCH : 1;
  double factor = pow (ZOOM_PER_NOTCH, -dy / notch);

  if (lw_timeline_drag_take_wheel (self->area, -dy / notch))
    return GDK_EVENT_STOP;

  if ((state & GDK_SHIFT_MASK) != 0 || fabs (dx) > fabs (dy))
    {
      lw_viewport_pan (self->viewport, (dx + dy) / notch * PAN_PER_NOTCH);
      return GDK_EVENT_STOP;
    }

  if ((state & GDK_CONTROL_MASK) == 0 && is_over_scrolling_lanes (self))
    return GDK_EVENT_PROPAGATE;

  if (!zoom_values (self, state, factor))
    zoom_at_pointer (self, factor);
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
lw_timeline_input_attach (GtkWidget *area, GtkWidget *scrolled, LwEditor *editor)
{
  Input *self = g_new0 (Input, 1);

  GtkGesture *pinch;

  *self = (Input){ area, scrolled, g_object_ref (lw_editor_get_viewport (editor)) };
  g_object_set_data_full (G_OBJECT (area), "lw-timeline-input", self, input_free);

  lw_timeline_drag_attach (area, editor);

  pinch = add_controller (self, gtk_gesture_zoom_new ());
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  g_signal_connect (add_controller (self, gtk_event_controller_motion_new ()), "motion",
                    G_CALLBACK (on_motion), self);
  g_signal_connect (
    add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
    "scroll", G_CALLBACK (on_scroll), self);
}
