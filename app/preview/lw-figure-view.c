#include "preview/lw-figure-view.h"

#include <math.h>

#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "render/lw-figure.h"

#define MARGIN 12
#define PAPER_RADIUS 8
#define DRAG_THRESHOLD 3

struct _LwFigureView
{
  GtkWidget parent_instance;

  LwFigure figure;
  gboolean has_pose;

  LwMouthPlace grabbed; /* as a drag began */
  gboolean is_dragging;

  GtkWidget *stand_in; /* nullable */
  GtkWidget *caption;
  char *texts[LW_N_CAPTIONS];
};

G_DEFINE_FINAL_TYPE (LwFigureView, lw_figure_view, GTK_TYPE_WIDGET)

static gboolean
shows_stand_in (LwFigureView *self)
{
  return self->stand_in != NULL && gtk_widget_get_visible (self->stand_in);
}

void
lw_figure_view_set_speaker (LwFigureView *self, guint speaker)
{
  if (speaker != self->figure.speaker)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->figure.speaker = speaker;
}

void
lw_figure_view_set_pose (LwFigureView *self, const LwPose *pose)
{
  gboolean has_changed = lw_figure_set_pose (&self->figure, pose) || !self->has_pose;

  self->has_pose = TRUE;
  if (has_changed && self->figure.drawing == NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

const LwPose *
lw_figure_view_get_pose (LwFigureView *self)
{
  return &self->figure.pose;
}

void
lw_figure_view_set_drawing (LwFigureView *self, const LwMouthSet *mouths, const LwDrawing *drawing)
{
  if (lw_figure_set_drawing (&self->figure, mouths, drawing))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

const LwDrawing *
lw_figure_view_get_drawing (LwFigureView *self)
{
  return self->figure.drawing;
}

void
lw_figure_view_set_place (LwFigureView *self, LwMouthPlace place)
{
  self->figure.place = place;
  if (self->figure.drawing != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lw_figure_view_set_stand_in (LwFigureView *self, GtkWidget *stand_in)
{
  g_clear_pointer (&self->stand_in, gtk_widget_unparent);
  self->stand_in = stand_in;
  if (stand_in != NULL)
    gtk_widget_insert_before (stand_in, GTK_WIDGET (self), self->caption);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
lw_figure_view_get_stand_in (LwFigureView *self)
{
  return self->stand_in;
}

void
lw_figure_view_set_caption (LwFigureView *self, LwCaption about, const char *text)
{
  if (g_strcmp0 (text, self->texts[about]) == 0)
    return;

  lw_set_string (&self->texts[about], text);

  text = NULL;
  for (LwCaption i = 0; i < LW_N_CAPTIONS && text == NULL; i++)
    text = self->texts[i];

  gtk_label_set_text (GTK_LABEL (self->caption), text != NULL ? text : "");
  gtk_widget_set_tooltip_text (self->caption, text);
  gtk_widget_set_visible (self->caption, text != NULL);
}

/* Drawing */

static LwBox
get_frame (LwFigureView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int taken =
    gtk_widget_get_visible (self->caption) ? gtk_widget_get_allocated_height (self->caption) : 0;
  LwBox room = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };

  if (self->figure.drawing != NULL)
    room = (LwBox){ MARGIN, MARGIN, room.width - 2 * MARGIN, room.height - taken - 2 * MARGIN };

  return lw_figure_get_frame (&self->figure, room);
}

LwBox
lw_figure_view_get_mouth_box (LwFigureView *self)
{
  return lw_stage_get_mouth_box (self->figure.mouths, self->figure.place, self->figure.drawing,
                                 get_frame (self));
}

/* The figure is painted to pixels here, so that the playhead passing near never replays its paths.
 */
static GdkTexture *
paint_texture (LwFigure *figure, int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = NULL;

  lw_figure_paint (figure, cr, (LwBox){ 0, 0, width, height });
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
snapshot_figure (LwFigureView *self, GtkSnapshot *snapshot)
{
  int density = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  LwBox frame = get_frame (self);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (frame.x, frame.y, frame.width, frame.height);
  g_autoptr (GdkTexture) texture = NULL;
  GskRoundedRect paper;

  if (frame.width < 1 || frame.height < 1)
    return;

  texture = paint_texture (&self->figure, density * frame.width, density * frame.height);
  if (self->figure.drawing == NULL)
    {
      gtk_snapshot_append_texture (snapshot, texture, &bounds);
      return;
    }

  gtk_snapshot_push_rounded_clip (snapshot,
                                  gsk_rounded_rect_init_from_rect (&paper, &bounds, PAPER_RADIUS));
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ LW_PAPER_RGB, 1 }, &bounds);
  gtk_snapshot_append_texture (snapshot, texture, &bounds);
  gtk_snapshot_pop (snapshot);
}

static void
lw_figure_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LwFigureView *self = LW_FIGURE_VIEW (widget);

  if (shows_stand_in (self))
    gtk_widget_snapshot_child (widget, self->stand_in, snapshot);
  else if (self->figure.drawing != NULL || self->has_pose)
    snapshot_figure (self, snapshot);

  gtk_widget_snapshot_child (widget, self->caption, snapshot);
}

/* Dragging the mouth */

static gboolean
has_head (LwFigureView *self)
{
  return self->figure.drawing != NULL && !shows_stand_in (self)
         && lw_mouth_set_get_head (self->figure.mouths) != NULL;
}

static gboolean
is_on_mouth (LwFigureView *self, double x, double y)
{
  return has_head (self) && lw_box_contains (get_frame (self), x, y)
         && lw_box_contains (lw_figure_view_get_mouth_box (self), x, y);
}

static void
on_motion (LwFigureView *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   self->is_dragging || is_on_mouth (self, x, y) ? "move" : NULL);
}

static void
on_drag_begin (LwFigureView *self, double x, double y, GtkGesture *gesture)
{
  if (is_on_mouth (self, x, y))
    self->grabbed = lw_stage_resolve_place (self->figure.mouths, self->figure.place);
  else
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
}

/* The middle of the mouth stays on the head, where it can be grabbed again. */
static void
on_drag_update (LwFigureView *self, double dx, double dy)
{
  const LwPicture *head = has_head (self) ? lw_mouth_set_get_head (self->figure.mouths) : NULL;
  double zoom;

  self->is_dragging |= hypot (dx, dy) > DRAG_THRESHOLD;
  if (!self->is_dragging || head == NULL)
    return;

  zoom = get_frame (self).width / head->width;
  g_signal_emit_by_name (
    self, "mouth-dragged", CLAMP (self->grabbed.x + round (dx / zoom), 0, head->width),
    CLAMP (self->grabbed.y + round (dy / zoom), 0, head->height), self->grabbed.scale);
}

static void
on_drag_end (LwFigureView *self)
{
  if (self->is_dragging)
    g_signal_emit_by_name (self, "mouth-dropped");
  self->is_dragging = FALSE;
}

static void
lw_figure_view_dispose (GObject *object)
{
  LwFigureView *self = LW_FIGURE_VIEW (object);

  g_clear_pointer (&self->caption, gtk_widget_unparent);
  g_clear_pointer (&self->stand_in, gtk_widget_unparent);

  G_OBJECT_CLASS (lw_figure_view_parent_class)->dispose (object);
}

static void
lw_figure_view_finalize (GObject *object)
{
  LwFigureView *self = LW_FIGURE_VIEW (object);

  lw_figure_clear (&self->figure);
  for (LwCaption i = 0; i < LW_N_CAPTIONS; i++)
    g_free (self->texts[i]);

  G_OBJECT_CLASS (lw_figure_view_parent_class)->finalize (object);
}

static void
lw_figure_view_class_init (LwFigureViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_figure_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_figure_view_finalize;
  widget_class->snapshot = lw_figure_view_snapshot;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (widget_class, "figure");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_signal_new ("mouth-dragged", LW_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("mouth-dropped", LW_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_figure_view_init (LwFigureView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->caption = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_END,
                                "justify", GTK_JUSTIFY_CENTER, "ellipsize", PANGO_ELLIPSIZE_END,
                                "wrap", TRUE, "lines", 3, "max-width-chars", 1, "css-classes",
                                (const char *const[]){ "osd", "caption", "toolbar", NULL }, NULL);
  gtk_widget_set_parent (self->caption, widget);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Face preview"), -1);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
}
