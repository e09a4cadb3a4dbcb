#include "dialogs/lw-take-strip.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "model/lw-i18n.h"
#include "model/lw-track.h"
#include "render/lw-face.h"

#define HEIGHT 132
#define FACE_WIDTH 120
#define CAPTION_HEIGHT 22

struct _LwTakeStrip
{
  GtkDrawingArea parent_instance;
  LwDocument *take;
  LwSound *sound;
  LwRange range;
  double time; /* of the face */
};

G_DEFINE_FINAL_TYPE (LwTakeStrip, lw_take_strip, GTK_TYPE_DRAWING_AREA)

static const struct
{
  LwArkit unit;
  const char *label;
  GdkRGBA color;
} curves[] = {
  { LW_ARKIT_JAW_OPEN, N_ ("Jaw"), { 0.9f, 0.42f, 0.1f, 1 } },
  { LW_ARKIT_EYE_BLINK_LEFT, N_ ("Eyes"), { 0.24f, 0.55f, 0.92f, 1 } },
};

/* Times are drawn right of the face. */
static double
get_scale (LwTakeStrip *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)) - FACE_WIDTH, 1)
         / MAX (self->take->duration, LW_SAME_TIME);
}

static double
get_time (LwTakeStrip *self, double x)
{
  double time = lw_grid_round (LW_GRID (self->take->rate), (x - FACE_WIDTH) / get_scale (self),
                               LW_ROUND_NEAREST);

  return CLAMP (time, 0, self->take->duration);
}

static void
set_ink (LwTakeStrip *self, cairo_t *cr, double alpha)
{
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &ink);
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, ink.alpha * alpha);
}

/* @align is 0 to begin at @x, and 1 to end there. Returns the width. */
static int
draw_caption (LwTakeStrip *self, cairo_t *cr, const char *text, double x, double align)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width, height;

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cr, x - align * width, HEIGHT - (CAPTION_HEIGHT + height) / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);

  return width;
}

static void
draw_sound (LwTakeStrip *self, cairo_t *cr, int width, double height)
{
  double scale = get_scale (self);
  double gain = height / 2 / MAX (self->sound->loudest, 1);

  for (int x = 0; x < width; x++)
    {
      LwPeak peak = lw_sound_get_peak (self->sound, x / scale, (x + 1) / scale);

      cairo_rectangle (cr, x, height / 2 - gain * peak.max, 1, gain * (peak.max - peak.min));
    }
  set_ink (self, cr, 0.22);
  cairo_fill (cr);
}

/* Each column shows its highest key, so that a long take loses no blink. */
static void
draw_curve (LwTakeStrip *self, cairo_t *cr, const LwChannel *curve, int width, double height)
{
  double scale = get_scale (self);

  for (int x = 0; x <= width; x++)
    {
      LwKeySpan span = lw_channel_find_keys (curve, (LwRange){ x / scale, (x + 1) / scale });
      double value = lw_channel_sample (curve, x / scale);

      for (gsize i = span.first; i < span.end; i++)
        value = MAX (value, curve->values[i]);
      cairo_line_to (cr, x, height - 2 - (height - 6) * CLAMP (value, 0, 1));
    }
  cairo_set_line_width (cr, 1.25);
  cairo_stroke (cr);
}

static void
draw_face (LwTakeStrip *self, cairo_t *cr)
{
  LwPose pose = lw_channels_get_pose (self->take->channels, self->time);

  cairo_save (cr);
  lw_face_draw (cr, &pose, FACE_WIDTH, HEIGHT);
  cairo_restore (cr);
}

static void
draw_range (LwTakeStrip *self, cairo_t *cr, int width, double height)
{
  double start = round (MIN (self->range.start * get_scale (self), width - 1));
  double end = round (CLAMP (self->range.end * get_scale (self), start + 1, width));
  GdkRGBA accent = { 0.21f, 0.52f, 0.89f, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), "accent_color",
                                  &accent);
  cairo_rectangle (cr, start + 0.5, 0.5, end - start - 1, height - 1);
  cairo_set_source_rgba (cr, accent.red, accent.green, accent.blue, 0.16);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, accent.red, accent.green, accent.blue, 0.7);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LwTakeStrip *self = LW_TAKE_STRIP (area);
  g_autofree char *clock = NULL;
  double x = 0;

  if (self->take == NULL)
    return;

  draw_face (self, cr);
  cairo_translate (cr, FACE_WIDTH, 0);
  width -= FACE_WIDTH;
  height -= CAPTION_HEIGHT;

  cairo_rectangle (cr, 0, 0, width, height);
  set_ink (self, cr, 0.06);
  cairo_fill (cr);
  draw_range (self, cr, width, height);
  if (self->sound != NULL)
    draw_sound (self, cr, width, height);

  for (gsize i = 0; i < G_N_ELEMENTS (curves); i++)
    {
      int index = lw_channel_array_find (self->take->channels, lw_arkit_get_name (curves[i].unit));

      if (index < 0)
        continue;

      gdk_cairo_set_source_rgba (cr, &curves[i].color);
      draw_curve (self, cr, self->take->channels->pdata[index], width, height);
      x += draw_caption (self, cr, _ (curves[i].label), x, 0) + 12;
    }

  set_ink (self, cr, 0.7);
  cairo_rectangle (cr, floor (MIN (self->time * get_scale (self), width - 1)), 0, 1, height);
  cairo_fill (cr);
  clock = g_strdup_printf (_ ("%.2f of %.2f s"), self->time, self->take->duration);
  draw_caption (self, cr, clock, width, 1);
}

static void
on_motion (LwTakeStrip *self, double x, double y)
{
  if (self->take == NULL || x < FACE_WIDTH)
    return;

  self->time = get_time (self, x);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_update (LwTakeStrip *self, double offset_x, double offset_y, GtkGestureDrag *gesture)
{
  double x, anchor;

  if (self->take == NULL || fabs (offset_x) < 3
      || !gtk_gesture_drag_get_start_point (gesture, &x, NULL))
    return;

  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  anchor = get_time (self, x);
  self->time = get_time (self, x + offset_x);
  self->range = (LwRange){ MIN (anchor, self->time), MAX (anchor, self->time) };
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "range-dragged");
}

void
lw_take_strip_set_take (LwTakeStrip *self, const LwDocument *take, const LwSound *sound)
{
  g_clear_pointer (&self->take, lw_document_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  self->take = take != NULL ? lw_document_ref (take) : NULL;
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lw_take_strip_set_range (LwTakeStrip *self, LwRange range)
{
  if (range.start != self->range.start)
    self->time = range.start;
  self->range = range;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

LwRange
lw_take_strip_get_range (LwTakeStrip *self)
{
  return self->range;
}

static void
lw_take_strip_finalize (GObject *object)
{
  LwTakeStrip *self = LW_TAKE_STRIP (object);

  g_clear_pointer (&self->take, lw_document_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  G_OBJECT_CLASS (lw_take_strip_parent_class)->finalize (object);
}

static void
lw_take_strip_class_init (LwTakeStripClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_take_strip_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("range-dragged", LW_TYPE_TAKE_STRIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_take_strip_init (LwTakeStrip *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self), HEIGHT);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "text");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Take"),
                                  -1);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
