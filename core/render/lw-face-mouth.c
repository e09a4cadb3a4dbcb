/* Paints the lips, the teeth and tongue behind them, and the creases around them. */

#include "render/lw-face-lips-private.h"

#define LIP 0xc44f54
#define LIP_LIT 0xda6763
#define LIP_GLOSS 0xf5a195
#define LIP_LINE 0x842c36
#define CAVITY 0x3c101c
#define UPPER_TEETH 0xfffcf6
#define LOWER_TEETH 0xefe6df
#define TONGUE 0xc9535f
#define TONGUE_TIP 0xf58f9b

/* Where the upper teeth end. They belong to the skull, so only the lips move over them. */
#define BITE_Y 5.0
#define TOOTH_HEIGHT 26.0
#define TONGUE_HEIGHT 18.0
#define LINE_WIDTH 1.2

/* Up to this weight the tongue rises to the teeth, as in “d”; beyond it, it comes out. */
#define TONGUE_AT_TEETH 0.3

/* The jaw has to drop this far before the lower teeth come out from behind the upper. */
#define OVERBITE 9.0

/* What lies behind the lips. Each point is the middle of an edge that faces the opening. */
typedef struct
{
  LwFacePoint upper_teeth;
  LwFacePoint lower_teeth;
  LwFacePoint tongue;
  double tongue_radius;
  double depth; /* from 0 to 1, as the lips leave it all in shade */
} Interior;

static void
trace_band (cairo_t *cr, const LwFaceEdge *top, const LwFaceEdge *bottom)
{
  cairo_new_sub_path (cr);

  for (int i = 0; i <= LW_FACE_EDGE_LAST; i++)
    cairo_line_to (cr, top->points[i].x, top->points[i].y);
  for (int i = LW_FACE_EDGE_LAST; i >= 0; i--)
    cairo_line_to (cr, bottom->points[i].x, bottom->points[i].y);

  cairo_close_path (cr);
}

/* A copy of @edge moved down by @distance in the middle, and by less toward the corners. */
static LwFaceEdge
sag (const LwFaceEdge *edge, double distance)
{
  LwFaceEdge moved = *edge;

  for (int i = 0; i <= LW_FACE_EDGE_LAST; i++)
    moved.points[i].y += distance * pow (sin (G_PI * i / LW_FACE_EDGE_LAST), 2);

  return moved;
}

/* Adds a row of teeth whose biting edge has its middle at @bite. A negative @height grows up. */
static void
trace_teeth (cairo_t *cr, LwFacePoint bite, double half_width, double height, double curve)
{
  double back = bite.y - 3 * curve;
  double root = bite.y + height;

  /* The row turns away at its ends, so they are round. */
  cairo_move_to (cr, bite.x - half_width, root);
  cairo_curve_to (cr, bite.x - half_width, back, bite.x - half_width, bite.y, bite.x, bite.y);
  cairo_curve_to (cr, bite.x + half_width, bite.y, bite.x + half_width, back, bite.x + half_width,
                  root);
  cairo_close_path (cr);
}

static Interior
get_interior (const LwFace *face, const LwFaceLips *lips)
{
  LwFacePoint jaw = lw_face_get_jaw (face);
  double parting = fmax (jaw.y - OVERBITE, 0) + 8 * face->tongue;
  double lifted = lw_face_ramp (face->tongue, 0, TONGUE_AT_TEETH);

  /* Lips pushed out into a tube hide the teeth, which keeps “oo” and “oh” dark and round. */
  double hidden = fmax (lw_face_ramp (face->pucker, 0.4, 0.8),
                        lips->rounding * lw_face_ramp (face->jaw_open, 0.18, 0.45));
  double lower_y = BITE_Y + 1 + 0.92 * parting + 10 * hidden - 4 * face->jaw_forward;

  return (Interior){
    .upper_teeth = { 0, BITE_Y - 10 * hidden + 2 * lw_face_get_bite (face) },
    .lower_teeth = { jaw.x, lower_y },
    .tongue = { jaw.x,
                lw_face_mix (lower_y - 0.36 * parting * (1 + 0.4 * hidden), BITE_Y - 2, lifted) },
    .tongue_radius = 24 - 6 * lifted,
    .depth = hidden,
  };
}

static void
paint_inside (cairo_t *cr, const LwFace *face, const LwFaceLips *lips)
{
  Interior in = get_interior (face, lips);
  LwFacePoint tongue = { in.tongue.x, in.tongue.y + TONGUE_HEIGHT };
  LwFaceEdge lip_shadow = sag (&lips->upper_inner, 2);
  double curve = 1.5 * (face->left.smile + face->right.smile);

  cairo_save (cr);
  trace_band (cr, &lips->upper_inner, &lips->lower_inner);
  lw_face_set_color (cr, CAVITY, 1);
  cairo_fill_preserve (cr);
  cairo_clip (cr);

  lw_face_trace_ellipse (cr, tongue, in.tongue_radius, TONGUE_HEIGHT);
  lw_face_fill (cr, TONGUE, 1 - 0.4 * in.depth);

  trace_teeth (cr, in.lower_teeth, 40, TOOTH_HEIGHT, curve);
  lw_face_fill (cr, LOWER_TEETH, 1);
  trace_teeth (cr, in.upper_teeth, 44, -TOOTH_HEIGHT, curve);
  lw_face_fill (cr, UPPER_TEETH, 1);

  trace_band (cr, &lips->upper_inner, &lip_shadow);
  lw_face_fill (cr, CAVITY, 0.18);
  cairo_restore (cr);
}

/* The front teeth, resting on the lower lip. */
static void
paint_bite (cairo_t *cr, const LwFace *face, const LwFaceLips *lips)
{
  double bite = lw_face_get_bite (face) * lw_face_ramp (lips->gap, 1, 5);
  LwFacePoint lip = lips->lower_inner.points[LW_FACE_EDGE_MIDDLE];
  double root = lip.y - 2.5;
  double tip = root + 7 * bite;
  LwFaceCurve top = {
    { lip.x - 19, root }, { lip.x - 6, root }, { lip.x + 6, root }, { lip.x + 19, root }
  };
  LwFaceCurve edge = { top.from, { lip.x - 18, tip }, { lip.x + 18, tip }, top.to };

  if (bite <= 0)
    return;

  lw_face_paint_line (cr, &edge, 3, LIP_LINE, bite);
  lw_face_trace_between (cr, &top, &edge);
  lw_face_fill (cr, UPPER_TEETH, 1);
}

static void
paint_lips (cairo_t *cr, const LwFace *face, const LwFaceLips *lips)
{
  LwFacePoint top = lips->lower_inner.points[LW_FACE_EDGE_MIDDLE];
  LwFacePoint bottom = lips->lower_outer.points[LW_FACE_EDGE_MIDDLE];
  double thickness = bottom.y - top.y;
  double reach =
    0.14 * (lips->lower_outer.points[LW_FACE_EDGE_LAST].x - lips->lower_outer.points[0].x);
  double y = top.y + 0.42 * thickness;
  double dip = 0.04 * lips->gap + 1;
  double shadow_y = bottom.y + 3 + 3 * face->roll_lower;
  LwFaceEdge lit = sag (&lips->lower_inner, 0.8 * thickness);
  LwFaceCurve gloss = { { top.x - 1.3 * reach, y - dip },
                        { top.x - 0.6 * reach, y + 1 },
                        { top.x + 0.2 * reach, y + 1 },
                        { top.x + 0.8 * reach, y - dip / 2 } };
  LwFaceCurve shadow = { { bottom.x - 15, shadow_y - dip },
                         { bottom.x - 6, shadow_y + 2 },
                         { bottom.x + 6, shadow_y + 2 },
                         { bottom.x + 15, shadow_y - dip } };

  lw_face_paint_line (cr, &shadow, 4 + 2 * face->shrug_lower, LW_FACE_SKIN_SHADE, 0.7);

  trace_band (cr, &lips->upper_outer, &lips->lower_outer);
  lw_face_fill (cr, LIP, 1);

  /* The lower lip faces the light. */
  trace_band (cr, &lips->lower_inner, &lit);
  lw_face_fill (cr, LIP_LIT, 1 - 0.6 * lips->rounding);

  lw_face_paint_line (cr, &gloss, 0.26 * thickness, LIP_GLOSS, 0.8);
}

/* Outlines the opening, or draws the seam of closed lips, heavier as they press. */
static void
paint_lip_line (cairo_t *cr, const LwFace *face, const LwFaceLips *lips)
{
  double sealed = 1 - lw_face_ramp (lips->gap, 0, 4);
  double swell = sealed * (0.55 + 0.9 * (face->left.press + face->right.press));
  LwFaceEdge top = sag (&lips->upper_inner, -swell);
  LwFaceEdge bottom = sag (&lips->upper_inner, swell);

  trace_band (cr, &top, &bottom);
  lw_face_fill (cr, LIP_LINE, 1);

  trace_band (cr, &lips->upper_inner, &lips->lower_inner);
  lw_face_set_color (cr, LIP_LINE, 1);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_stroke (cr);
}

/* The tip comes out from under the upper teeth and lies on the lower lip. */
static void
paint_tongue_tip (cairo_t *cr, const LwFace *face, const LwFaceLips *lips)
{
  double out = lw_face_ramp (face->tongue, TONGUE_AT_TEETH, 1) * lw_face_ramp (lips->gap, 0, 4);
  LwFacePoint lip = lips->lower_inner.points[LW_FACE_EDGE_MIDDLE];
  double opening = lips->lower_inner.points[LW_FACE_EDGE_LAST].x - lips->lower_inner.points[0].x;
  double half_width = fmin (0.3 * opening, 18);
  double top = lips->upper_inner.points[LW_FACE_EDGE_MIDDLE].y;
  double root = fmax (lip.y - 18, fmin (fmax (BITE_Y - 1, top + 2), lip.y - 2));
  double length = (lip.y - root + 2 + 0.15 * lips->gap) * out;
  LwFaceCurve back = { { lip.x - half_width, root + 1 },
                       { lip.x - half_width, root - 1 },
                       { lip.x + half_width, root - 1 },
                       { lip.x + half_width, root + 1 } };
  LwFaceCurve front = {
    back.from, { back.from.x, root + 1.33 * length }, { back.to.x, root + 1.33 * length }, back.to
  };
  LwFaceCurve groove = { { lip.x, root },
                         { lip.x, root + 0.2 * length },
                         { lip.x, root + 0.4 * length },
                         { lip.x, root + 0.7 * length } };
  double alpha = lw_face_ramp (out, 0, 0.25);

  if (out <= 0)
    return;

  lw_face_trace_between (cr, &back, &front);
  lw_face_set_color (cr, TONGUE_TIP, alpha);
  cairo_fill_preserve (cr);
  lw_face_set_color (cr, LIP_LINE, alpha);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_stroke (cr);

  lw_face_paint_line (cr, &groove, 1.6, TONGUE, 0.8 * alpha);
}

static void
paint_creases (cairo_t *cr, const LwFaceLips *lips, const LwFaceSide *side, LwFacePoint corner)
{
  static const LwFaceCurve tuck = { { -2, -5 }, { 2, -3.5 }, { 3.5, 0 }, { 2.5, 4.5 } };
  static const LwFaceCurve dimple = { { 5, -7 }, { 9, -3 }, { 9, 2 }, { 6, 7 } };
  double strain =
    fmin (0.3 + side->smile + 1.4 * side->press + side->frown + 0.5 * side->stretch, 1);
  double spread = 1 - lips->rounding;

  cairo_save (cr);
  cairo_translate (cr, corner.x, corner.y);
  cairo_scale (cr, side->sign, 1);
  cairo_rotate (cr, 0.9 * side->frown + 0.6 * side->press - 0.3 * side->smile);

  lw_face_paint_line (cr, &tuck, 1.4 + 1.2 * strain, LW_FACE_SKIN_LINE, strain * spread);
  lw_face_paint_line (cr, &dimple, 2.2, LW_FACE_SKIN_LINE, 0.7 * side->dimple * spread);

  cairo_restore (cr);
}

void
lw_face_paint_mouth (cairo_t *cr, const LwFace *face)
{
  LwFaceLips lips;

  lw_face_lips_init (&lips, face);

  paint_creases (cr, &lips, &face->right, lips.upper_outer.points[0]);
  paint_creases (cr, &lips, &face->left, lips.upper_outer.points[LW_FACE_EDGE_LAST]);
  paint_lips (cr, face, &lips);

  if (lips.gap > 0)
    paint_inside (cr, face, &lips);

  paint_lip_line (cr, face, &lips);
  paint_bite (cr, face, &lips);
  paint_tongue_tip (cr, face, &lips);
}
