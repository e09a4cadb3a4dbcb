#include "render/lw-face-paint-private.h"

#define STROKE_STEPS 14

/* Anything fainter would not change an 8-bit pixel enough to be worth drawing. */
#define MIN_ALPHA 0.02

static double
get_channel (LwFaceColor color, guint shift)
{
  return ((color >> shift) & 0xff) / 255.0;
}

static void
add_stop (cairo_pattern_t *gradient, double offset, LwFaceColor color, double alpha)
{
  cairo_pattern_add_color_stop_rgba (gradient, offset, get_channel (color, 16),
                                     get_channel (color, 8), get_channel (color, 0), alpha);
}

static double
bezier (double a, double b, double c, double d, double t)
{
  double s = 1 - t;

  return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

LwFacePoint
lw_face_curve_at (const LwFaceCurve *curve, double t)
{
  return (LwFacePoint){
    bezier (curve->from.x, curve->leave.x, curve->arrive.x, curve->to.x, t),
    bezier (curve->from.y, curve->leave.y, curve->arrive.y, curve->to.y, t),
  };
}

void
lw_face_set_color (cairo_t *cr, LwFaceColor color, double alpha)
{
  cairo_set_source_rgba (cr, get_channel (color, 16), get_channel (color, 8),
                         get_channel (color, 0), alpha);
}

void
lw_face_fill (cairo_t *cr, LwFaceColor color, double alpha)
{
  if (alpha < MIN_ALPHA)
    {
      cairo_new_path (cr);
      return;
    }

  lw_face_set_color (cr, color, alpha);
  cairo_fill (cr);
}

void
lw_face_trace_between (cairo_t *cr, const LwFaceCurve *first, const LwFaceCurve *second)
{
  cairo_move_to (cr, first->from.x, first->from.y);
  cairo_curve_to (cr, first->leave.x, first->leave.y, first->arrive.x, first->arrive.y, first->to.x,
                  first->to.y);
  cairo_line_to (cr, second->to.x, second->to.y);
  cairo_curve_to (cr, second->arrive.x, second->arrive.y, second->leave.x, second->leave.y,
                  second->from.x, second->from.y);
  cairo_close_path (cr);
}

void
lw_face_trace_ellipse (cairo_t *cr, LwFacePoint center, double radius_x, double radius_y)
{
  cairo_matrix_t matrix;

  /* Scaling by zero would put the caller's context in error for good. */
  if (radius_x <= 0 || radius_y <= 0)
    return;

  cairo_get_matrix (cr, &matrix);
  cairo_translate (cr, center.x, center.y);
  cairo_scale (cr, radius_x, radius_y);

  cairo_new_sub_path (cr);
  cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_close_path (cr);

  cairo_set_matrix (cr, &matrix);
}

/* The point that lies @distance to one side of the curve. */
static LwFacePoint
get_beside (const LwFaceCurve *curve, double t, double distance)
{
  LwFacePoint here = lw_face_curve_at (curve, t);
  LwFacePoint ahead = lw_face_curve_at (curve, t + 0.001);
  double dx = ahead.x - here.x;
  double dy = ahead.y - here.y;
  double scale = distance / fmax (sqrt (dx * dx + dy * dy), 1e-9);

  return (LwFacePoint){ here.x - dy * scale, here.y + dx * scale };
}

void
lw_face_trace_stroke (cairo_t *cr, const LwFaceCurve *curve, double head, double belly)
{
  cairo_new_sub_path (cr);

  /* From the tip along one edge to the head, and back along the other. */
  for (int step = -STROKE_STEPS; step < STROKE_STEPS; step++)
    {
      double t = (step < 0 ? -step - 1.0 : step) / (STROKE_STEPS - 1);
      double width = (1 - t) * (head + 4 * t * belly);
      LwFacePoint edge = get_beside (curve, t, copysign (width / 2, step));

      cairo_line_to (cr, edge.x, edge.y);
    }

  cairo_close_path (cr);
}

void
lw_face_paint_line (
  cairo_t *cr, const LwFaceCurve *curve, double width, LwFaceColor color, double alpha)
{
  lw_face_trace_stroke (cr, curve, 0, width);
  lw_face_fill (cr, color, alpha);
}

void
lw_face_paint_glow (cairo_t *cr,
                    LwFacePoint center,
                    double radius_x,
                    double radius_y,
                    LwFaceColor color,
                    double alpha)
{
  cairo_pattern_t *gradient;

  if (alpha < MIN_ALPHA)
    return;

  gradient = cairo_pattern_create_radial (0, 0, 0, 0, 0, 1);
  add_stop (gradient, 0, color, alpha);
  add_stop (gradient, 0.35, color, alpha * 0.75);
  add_stop (gradient, 0.75, color, alpha * 0.18);
  add_stop (gradient, 1, color, 0);

  cairo_save (cr);
  cairo_translate (cr, center.x, center.y);
  cairo_scale (cr, radius_x, radius_y);
  cairo_set_source (cr, gradient);
  cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_restore (cr);

  cairo_pattern_destroy (gradient);
}
