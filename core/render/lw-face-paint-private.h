#pragma once

#include <cairo.h>
#include <glib.h>
#include <math.h>

#include "model/lw-ease.h"

typedef guint32 LwFaceColor; /* 0xRRGGBB */

typedef struct
{
  double x;
  double y;
} LwFacePoint;

/* A cubic Bézier curve. */
typedef struct
{
  LwFacePoint from;
  LwFacePoint leave;
  LwFacePoint arrive;
  LwFacePoint to;
} LwFaceCurve;

static inline double
lw_face_mix (double from, double to, double amount)
{
  return from + (to - from) * amount;
}

/* Rises smoothly from 0 to 1 as @value goes from @low to @high. */
static inline double
lw_face_ramp (double value, double low, double high)
{
  return lw_ease ((value - low) / (high - low));
}

/* Magnifies small weights, where captured speech spends its time, and keeps 0 and 1 in place. */
static inline double
lw_face_boost (double weight)
{
  return 1 - pow (1 - weight, 1.6);
}

LwFacePoint lw_face_curve_at (const LwFaceCurve *curve, double t);

void lw_face_set_color (cairo_t *cr, LwFaceColor color, double alpha);

/* Fills and clears the current path. */
void lw_face_fill (cairo_t *cr, LwFaceColor color, double alpha);

/* Adds the outline of the area between two curves that run the same way. */
void lw_face_trace_between (cairo_t *cr, const LwFaceCurve *first, const LwFaceCurve *second);

void lw_face_trace_ellipse (cairo_t *cr, LwFacePoint center, double radius_x, double radius_y);

/* Adds the outline of a brush stroke that starts @head wide, swells by @belly and ends in a point.
 */
void lw_face_trace_stroke (cairo_t *cr, const LwFaceCurve *curve, double head, double belly);

/* Paints a stroke that is pointed at both ends. */
void lw_face_paint_line (
  cairo_t *cr, const LwFaceCurve *curve, double width, LwFaceColor color, double alpha);

/* Paints an ellipse that fades to nothing at its edge. */
void lw_face_paint_glow (cairo_t *cr,
                         LwFacePoint center,
                         double radius_x,
                         double radius_y,
                         LwFaceColor color,
                         double alpha);
