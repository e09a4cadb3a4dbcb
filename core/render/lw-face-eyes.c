/* Eyes and brows. Each side is drawn about the middle of its eye, with x growing outward. */

#include "render/lw-face-parts.h"

#define SCLERA 0xfffaf5
#define SCLERA_SHADE 0x6b4458
#define IRIS_RIM 0x24402f
#define IRIS 0x3f7a55
#define IRIS_LIGHT 0x8fbf6f
#define PUPIL 0x1c1416
#define LASH 0x38191a
#define CATCH_LIGHT 0xffffff

#define EYE_X 46.0
#define IRIS_RADIUS 15.5

/* How far the iris moves for a gaze of 1. */
#define GAZE_X 12.0
#define GAZE_Y 8.0

/* Both run from the inner corner to the outer. */
typedef struct
{
  LwFaceCurve upper;
  LwFaceCurve lower;
  double shut; /* from 0 to 1 */
} Lids;

static Lids
get_lids (const LwFaceSide *side)
{
  LwFacePoint inner = { -22, 6 };
  LwFacePoint outer = { 25, 2 };

  /* Trackers seldom report a full 1 for a closed eye. */
  double shut = fmin (side->blink / 0.9, 1);
  double lift = fmin (9 * side->squint + 6 * side->cheek_squint + 3 * side->smile, 16);
  double bottom = 17 + 5 * side->wide + 2 * side->gaze.y - lift;
  double top = -20 - 10 * side->wide + 5 * side->gaze.y + 3 * side->squint + 2 * side->brow_down;
  double scowl = 6 * side->brow_down * side->brow_down;

  /* Closed lids sag, unless the cheek pushes them up into a laugh. */
  double meeting = 16 - 1.6 * lift;

  return (Lids){
    .upper = { inner,
               { lw_face_mix (-20, -11, shut), lw_face_mix (top + scowl, meeting, shut) },
               { lw_face_mix (17, 15, shut), lw_face_mix (top, meeting - 2, shut) },
               outer },
    .lower = { inner,
               { -11, lw_face_mix (bottom - 1, meeting, shut) },
               { lw_face_mix (19, 15, shut), lw_face_mix (bottom, meeting - 2, shut) },
               outer },
    .shut = shut,
  };
}

/* The same lid with its arch moved down by @distance, and its corners left in place. */
static LwFaceCurve
bend (LwFaceCurve lid, double distance)
{
  lid.leave.y += distance;
  lid.arrive.y += distance;

  return lid;
}

static void
paint_iris (cairo_t *cr, const LwFaceSide *side)
{
  static const LwFaceCurve glow = { { -11, 3 }, { -7, 13.5 }, { 7, 13.5 }, { 11, 3 } };
  LwFacePoint middle = { 0, 0 };

  /* Undoing the mirror puts both catch-lights on the side of the lamp. */
  cairo_save (cr);
  cairo_scale (cr, side->sign, 1);
  cairo_translate (cr, GAZE_X * side->gaze.x - side->sign, GAZE_Y * side->gaze.y - 1);

  lw_face_trace_ellipse (cr, middle, IRIS_RADIUS, IRIS_RADIUS);
  lw_face_fill (cr, IRIS_RIM, 1);
  lw_face_trace_ellipse (cr, (LwFacePoint){ 0, 0.6 }, IRIS_RADIUS - 1.8, IRIS_RADIUS - 2.2);
  lw_face_fill (cr, IRIS, 1);
  lw_face_paint_line (cr, &glow, 4.5, IRIS_LIGHT, 0.85);
  lw_face_trace_ellipse (cr, middle, 8.4, 8.4);
  lw_face_fill (cr, PUPIL, 1);

  lw_face_trace_ellipse (cr, (LwFacePoint){ -5, -4.5 }, 3.6, 3.6);
  lw_face_trace_ellipse (cr, (LwFacePoint){ 5.5, 5 }, 1.6, 1.6);
  lw_face_fill (cr, CATCH_LIGHT, 1);

  cairo_restore (cr);
}

static void
paint_eyeball (cairo_t *cr, const LwFaceSide *side, const Lids *lids)
{
  LwFaceCurve shadow = bend (lids->upper, 6);

  cairo_save (cr);
  lw_face_trace_between (cr, &lids->upper, &lids->lower);
  lw_face_set_color (cr, SCLERA, 1);
  cairo_fill_preserve (cr);
  cairo_clip (cr);

  paint_iris (cr, side);

  lw_face_trace_between (cr, &lids->upper, &shadow);
  lw_face_fill (cr, SCLERA_SHADE, 0.22);
  cairo_restore (cr);
}

static void
paint_lashes (cairo_t *cr, const Lids *lids)
{
  static const double roots[] = { 0.8, 0.95 };
  LwFaceCurve edge = bend (lids->upper, -5);

  /* Lashes curl up from an open lid and down from a closed one. */
  double curl = lw_face_mix (-1, 0.8, lw_face_ramp (lids->shut, 0.4, 1));

  edge.from.x -= 1;
  edge.arrive.x += 2;
  edge.to = (LwFacePoint){ edge.to.x + 2.5, edge.to.y - 2 };
  lw_face_trace_between (cr, &lids->upper, &edge);
  lw_face_fill (cr, LASH, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (roots); i++)
    {
      LwFacePoint root = lw_face_curve_at (&lids->upper, roots[i]);
      double reach = 10 * roots[i] * roots[i];
      LwFaceCurve lash = {
        { root.x, root.y - 1.6 },
        { root.x + 0.4 * reach, root.y - 1.6 + curl },
        { root.x + 0.8 * reach, root.y - 1.6 + 3 * curl },
        { root.x + reach, root.y - 1.6 + 7 * curl },
      };

      lw_face_trace_stroke (cr, &lash, 4.2, 0.4);
    }
  lw_face_fill (cr, LASH, 1);
}

static void
paint_eye (cairo_t *cr, const LwFaceSide *side)
{
  Lids lids = get_lids (side);
  double top = -28 - 7 * side->wide + 5 * lids.shut + 3 * side->brow_down;
  LwFaceCurve crease = {
    { -24, 1 }, { -19, top + 4 * side->brow_down }, { 16, top - 2 }, { 27, -5 }
  };

  lw_face_trace_between (cr, &crease, &lids.upper);
  lw_face_fill (cr, LW_FACE_SKIN_SHADE, 0.7 - 0.3 * lids.shut);
  lw_face_paint_line (cr, &crease, 1.4, LW_FACE_SKIN_LINE, 0.6 * (1 - lids.shut));

  if (lids.shut < 1)
    paint_eyeball (cr, side, &lids);

  lw_face_paint_line (cr, &lids.lower, 1.5, LW_FACE_SKIN_LINE, 0.7);
  paint_lashes (cr, &lids);
}

static void
paint_brow (cairo_t *cr, const LwFace *face, const LwFaceSide *side)
{
  /* Trackers report some browDown on most smiles, and that should not read as a scowl. */
  double down = pow (side->brow_down, 1.5);
  double inner = 16 * down + 3 * side->sneer - 14 * face->brow_inner_up;
  double outer = 2 * down - 13 * side->brow_outer_up - 2 * side->wide;
  LwFaceCurve brow = {
    { -22 - 6 * down, -40 + inner },
    { -8, -46 + lw_face_mix (inner, outer, 0.45) + 2 * down },
    { 15, -47 + lw_face_mix (inner, outer, 0.95) + 2 * face->brow_inner_up },
    { 31, -32 + 0.8 * outer },
  };
  LwFaceCurve furrow = { { -37, -40 }, { -35, -34 }, { -35, -26 }, { -38, -18 } };

  lw_face_paint_line (cr, &furrow, 1.8, LW_FACE_SKIN_LINE, 0.6 * lw_face_ramp (down, 0.3, 1));

  lw_face_trace_stroke (cr, &brow, 6, 3.2);
  lw_face_fill (cr, face->colors->brow, 1);
  lw_face_trace_ellipse (cr, brow.from, 3, 3);
  lw_face_fill (cr, face->colors->brow, 1);
}

static void
paint_side (cairo_t *cr, const LwFace *face, const LwFaceSide *side)
{
  cairo_save (cr);
  lw_face_move_onto (cr, face, (LwFacePoint){ side->sign * EYE_X, 0 });
  cairo_scale (cr, side->sign, 1);

  paint_eye (cr, side);
  paint_brow (cr, face, side);

  cairo_restore (cr);
}

void
lw_face_paint_eyes (cairo_t *cr, const LwFace *face)
{
  paint_side (cr, face, &face->left);
  paint_side (cr, face, &face->right);
}
