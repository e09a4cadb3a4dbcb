/* Works out the shape of the lips. Each edge is the line between the corners plus a height that
 * is never negative, so no mix of weights can make two edges cross. */

#include "render/lw-face-lips-private.h"

#define HALF_WIDTH 37.0
#define MIN_HALF_WIDTH 19.0
#define MAX_HALF_WIDTH 51.0
#define UPPER_THICKNESS 9.5
#define LOWER_THICKNESS 12.5

/* Lips cling together until they are pulled this far apart, so tracker noise leaves them shut. */
#define CLING 1.5

/* The measurements of half a mouth. Heights are those it would have at the midline. */
typedef struct
{
  double width;
  double corner; /* how far the corner hangs below the middle */
  double top;    /* of the opening */
  double gap;
  double upper_thickness;
  double lower_thickness;
} Half;

static double
get_rounding (const LwFace *face)
{
  return lw_face_ramp (face->pucker + 0.7 * face->funnel, 0.05, 1.05);
}

/* How far the lips turn outward and bare the teeth, as in “sh”. A pucker holds them in. */
static double
get_flare (const LwFace *face)
{
  return fmin (2 * fmax (face->funnel - 0.6 * face->pucker, 0), 1);
}

double
lw_face_get_bite (const LwFace *face)
{
  double bared = lw_face_ramp ((face->left.upper_up + face->right.upper_up) / 2, 0.05, 0.3);
  double tucked = lw_face_ramp (face->roll_lower - face->roll_upper, 0.08, 0.3);

  return bared * tucked * (1 - lw_face_ramp (face->jaw_open, 0.1, 0.25));
}

static Half
measure_half (const LwFace *face, const LwFaceSide *side)
{
  double rounding = get_rounding (face);
  double flare = get_flare (face);
  double jaw = lw_face_jaw_travel (face->jaw_open);
  double sealed = jaw - lw_face_jaw_travel (fmax (face->jaw_open - face->close, 0));
  double parted =
    1 - lw_face_ramp (face->close - face->jaw_open, -0.08, 0) * lw_face_ramp (face->close, 0, 0.15);
  double squeeze = fmin (side->press + 0.5 * fmax (face->close - face->jaw_open, 0), 1);
  double spread = 11 * side->smile + 15 * side->stretch + 7 * side->dimple + 3 * squeeze;
  double narrowing = 14.5 * face->pucker + 5 * rounding - 5 * flare + 0.09 * jaw + 7 * face->puff
                     + 3 * lw_face_get_bite (face);

  double raise = 12 * lw_face_boost (side->upper_up) + 2.5 * side->sneer + 4 * flare
                 + 2 * face->funnel + 0.05 * jaw + face->tongue;
  double drop = 11 * lw_face_boost (side->lower_down) + 2 * flare
                + 13 * face->funnel * face->pucker * (1 - flare) + 4 * face->tongue;
  double pull = 4 * face->roll_lower + 3 * face->roll_upper + 5 * face->shrug_lower + 5 * squeeze
                - 4.5 * lw_face_get_bite (face);
  double gap = fmax (parted * (jaw - sealed + raise + drop) - pull - CLING, 0);
  double shrug = 4 * face->shrug_upper + 3 * face->shrug_lower;

  double fullness = (1 + 0.14 * rounding - 0.012 * spread - 0.006 * gap) * (1 - 0.45 * squeeze);

  return (Half){
    .width = CLAMP (HALF_WIDTH + spread - narrowing, MIN_HALF_WIDTH, MAX_HALF_WIDTH),
    .corner = (1 - 0.7 * rounding)
              * (-5.5 * (1 - 0.8 * lw_face_ramp (gap, 0, 20)) - 12 * side->smile + 15 * side->frown
                 + 4 * side->stretch - 2 * side->dimple + 8 * squeeze + 5 * face->shrug_lower),
    .top = 0.45 * sealed - fmin (raise, gap) - shrug * (1 - 0.7 * lw_face_ramp (gap, 0, 6)),
    .gap = fmin (gap, 0.8 * jaw + 22),
    .upper_thickness = UPPER_THICKNESS * fullness
                       * (1 - 0.8 * lw_face_boost (face->roll_upper) + 0.2 * face->shrug_upper),
    .lower_thickness = LOWER_THICKNESS * fullness
                       * (1 - 0.85 * lw_face_boost (face->roll_lower) + 0.15 * face->jaw_forward),
  };
}

static Half
mix_halves (const Half *right, const Half *left, double amount)
{
  return (Half){
    .width = lw_face_mix (right->width, left->width, amount),
    .corner = lw_face_mix (right->corner, left->corner, amount),
    .top = lw_face_mix (right->top, left->top, amount),
    .gap = lw_face_mix (right->gap, left->gap, amount),
    .upper_thickness = lw_face_mix (right->upper_thickness, left->upper_thickness, amount),
    .lower_thickness = lw_face_mix (right->lower_thickness, left->lower_thickness, amount),
  };
}

/* 1 at the midline and 0 at the corners. A @taper of 1 gives an almond, 0.5 an ellipse, and less
 * than that something squarer. */
static double
arch (double across, double taper)
{
  return pow (fmax (1 - across * across, 0), taper);
}

/* The notch between the two peaks of the upper lip. */
static double
cupids_bow (double across)
{
  return exp (-across * across / 0.018);
}

/* Places the four edges' points at @across, which runs from -1 to 1. */
static void
place_column (LwFaceLips *lips, int index, const LwFace *face, const Half *half, double across)
{
  double rounding = lips->rounding;
  double open = lw_face_ramp (half->gap, 0, 30);
  double bared = get_flare (face) * (1 - lw_face_ramp (face->jaw_open, 0.2, 0.4));
  double taper = lw_face_mix (lw_face_mix (0.7, 0.5, open), 0.5 - 0.2 * bared, rounding);

  /* Spread lips open mostly downward; rounded ones open evenly about their corners. */
  double above = half->gap * lw_face_mix (0.36 + 0.45 * lw_face_get_bite (face), 0.5, rounding);
  double below = half->gap - above;
  double line = half->top + above + half->corner * across * across;
  double upper = line - above * arch (across, taper);
  double lower = line + below * arch (across, taper);
  double bow = cupids_bow (across);
  double upper_lip = half->upper_thickness
                     * (arch (across, lw_face_mix (1.25 - 0.5 * open, 0.55, rounding))
                        - (0.24 - 0.1 * rounding) * bow);
  double lower_lip =
    half->lower_thickness * arch (across, lw_face_mix (0.95 - 0.35 * open, 0.5, rounding));

  /* Rounded lips have thickness at the corners too, which is what makes them a ring. */
  double outer_x = across * half->width;
  double inner_x =
    across * (half->width - rounding * lw_face_mix (4, 11, lw_face_ramp (half->gap, 0, 8)));

  /* A turned head has less cheek to slide over. */
  double slide = 15 * face->mouth_shift * (1 - 1.3 * fabs (face->yaw));
  double swing = lw_face_get_jaw (face).x;
  double upper_slide = slide + swing * (0.5 - 0.3 * open * arch (across, 1));
  double lower_slide = slide + swing * (0.5 + 0.3 * open * arch (across, 1));

  lips->upper_outer.points[index] = (LwFacePoint){ outer_x + upper_slide, upper - upper_lip };
  lips->upper_inner.points[index] = (LwFacePoint){ inner_x + upper_slide, upper };
  lips->lower_inner.points[index] = (LwFacePoint){ inner_x + lower_slide, lower };
  lips->lower_outer.points[index] = (LwFacePoint){ outer_x + lower_slide, lower + lower_lip };
  lips->gap = fmax (lips->gap, lower - upper);
}

void
lw_face_lips_init (LwFaceLips *lips, const LwFace *face)
{
  Half right = measure_half (face, &face->right);
  Half left = measure_half (face, &face->left);

  lips->gap = 0;
  lips->rounding = get_rounding (face);

  for (int i = 0; i < LW_FACE_EDGE_POINTS; i++)
    {
      /* Equal steps of angle crowd the points at the corners, where the edges bend most. */
      double across = -cos (G_PI * i / LW_FACE_EDGE_LAST);
      Half half = mix_halves (&right, &left, lw_face_ramp (across, -0.8, 0.8));

      place_column (lips, i, face, &half, across);
    }
}
