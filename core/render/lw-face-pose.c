/* Turns a pose into the drawing's controls, and turns the drawing with the head. */

#include "render/lw-face-parts.h"

/* Past these angles, in radians, flat layers stop looking like one solid head. */
#define MAX_YAW 0.6
#define MAX_PITCH 0.42
#define MAX_ROLL 0.27

#define JAW_TRAVEL 48.0
#define JAW_SWING 13.0

/* How far from the midline a layer has fallen back to the depth of its rim. */
#define HEAD_RADIUS 100.0

#define SIDED(unit, sign) ((sign) > 0 ? LW_ARKIT_##unit##_LEFT : LW_ARKIT_##unit##_RIGHT)

static double
get_weight (const LwPose *pose, LwArkit unit)
{
  /* Unlike CLAMP(), this also turns NaN into 0. */
  return fmin (fmax (pose->values[unit], 0), 1);
}

/* Eases into the limit, so that a large turn slows down instead of hitting a wall. */
static double
get_angle (const LwPose *pose, LwArkit unit, double limit)
{
  double angle = pose->values[unit];

  return isnan (angle) ? 0 : limit * tanh (angle / limit);
}

/* An eye's angle as a signed eyeLook weight. */
static double
get_turn (const LwPose *pose, LwArkit unit)
{
  double turn = pose->values[unit] / LW_ARKIT_GAZE_RADIANS;

  return isnan (turn) ? 0 : CLAMP (turn, -1, 1);
}

static LwFacePoint
get_gaze (const LwPose *pose, double sign)
{
  double in = get_weight (pose, SIDED (EYE_LOOK_IN, sign));
  double out = get_weight (pose, SIDED (EYE_LOOK_OUT, sign));
  double up = get_weight (pose, SIDED (EYE_LOOK_UP, sign));
  double down = get_weight (pose, SIDED (EYE_LOOK_DOWN, sign));
  LwArkit yaw = sign > 0 ? LW_ARKIT_LEFT_EYE_YAW : LW_ARKIT_RIGHT_EYE_YAW;
  LwArkit pitch = sign > 0 ? LW_ARKIT_LEFT_EYE_PITCH : LW_ARKIT_RIGHT_EYE_PITCH;

  /* The angles say the same as the weights, so adding them would turn the eye twice. */
  if (in + out + up + down > 0)
    return (LwFacePoint){ sign * (out - in), down - up };

  return (LwFacePoint){ -get_turn (pose, yaw), get_turn (pose, pitch) };
}

static LwFaceSide
get_side (const LwPose *pose, double sign)
{
  return (LwFaceSide){
    .sign = sign,
    .gaze = get_gaze (pose, sign),
    .blink = get_weight (pose, SIDED (EYE_BLINK, sign)),
    .squint = get_weight (pose, SIDED (EYE_SQUINT, sign)),
    .wide = get_weight (pose, SIDED (EYE_WIDE, sign)),
    .brow_down = get_weight (pose, SIDED (BROW_DOWN, sign)),
    .brow_outer_up = get_weight (pose, SIDED (BROW_OUTER_UP, sign)),
    .cheek_squint = get_weight (pose, SIDED (CHEEK_SQUINT, sign)),
    .sneer = get_weight (pose, SIDED (NOSE_SNEER, sign)),
    .smile = get_weight (pose, SIDED (MOUTH_SMILE, sign)),
    .frown = get_weight (pose, SIDED (MOUTH_FROWN, sign)),
    .dimple = get_weight (pose, SIDED (MOUTH_DIMPLE, sign)),
    .stretch = get_weight (pose, SIDED (MOUTH_STRETCH, sign)),
    .press = get_weight (pose, SIDED (MOUTH_PRESS, sign)),
    .upper_up = get_weight (pose, SIDED (MOUTH_UPPER_UP, sign)),
    .lower_down = get_weight (pose, SIDED (MOUTH_LOWER_DOWN, sign)),
  };
}

LwFace
lw_face_from_pose (const LwPose *pose)
{
  return (LwFace){
    .left = get_side (pose, 1),
    .right = get_side (pose, -1),
    .brow_inner_up = get_weight (pose, LW_ARKIT_BROW_INNER_UP),
    .puff = get_weight (pose, LW_ARKIT_CHEEK_PUFF),
    .jaw_open = get_weight (pose, LW_ARKIT_JAW_OPEN),
    .jaw_forward = get_weight (pose, LW_ARKIT_JAW_FORWARD),
    .jaw_shift = get_weight (pose, LW_ARKIT_JAW_LEFT) - get_weight (pose, LW_ARKIT_JAW_RIGHT),
    .mouth_shift = get_weight (pose, LW_ARKIT_MOUTH_LEFT) - get_weight (pose, LW_ARKIT_MOUTH_RIGHT),
    .close = get_weight (pose, LW_ARKIT_MOUTH_CLOSE),
    .funnel = get_weight (pose, LW_ARKIT_MOUTH_FUNNEL),
    .pucker = get_weight (pose, LW_ARKIT_MOUTH_PUCKER),
    .roll_upper = get_weight (pose, LW_ARKIT_MOUTH_ROLL_UPPER),
    .roll_lower = get_weight (pose, LW_ARKIT_MOUTH_ROLL_LOWER),
    .shrug_upper = get_weight (pose, LW_ARKIT_MOUTH_SHRUG_UPPER),
    .shrug_lower = get_weight (pose, LW_ARKIT_MOUTH_SHRUG_LOWER),
    .tongue = get_weight (pose, LW_ARKIT_TONGUE_OUT),
    .yaw = get_angle (pose, LW_ARKIT_HEAD_YAW, MAX_YAW),
    .pitch = get_angle (pose, LW_ARKIT_HEAD_PITCH, MAX_PITCH),
    .roll = get_angle (pose, LW_ARKIT_HEAD_ROLL, MAX_ROLL),
  };
}

double
lw_face_jaw_travel (double weight)
{
  return JAW_TRAVEL * lw_face_boost (weight);
}

LwFacePoint
lw_face_get_jaw (const LwFace *face)
{
  return (LwFacePoint){ JAW_SWING * face->jaw_shift, lw_face_jaw_travel (face->jaw_open) };
}

LwFacePoint
lw_face_project (const LwFace *face, LwFaceDepth depth, LwFacePoint point)
{
  double across = fmin (fabs (point.x) / HEAD_RADIUS, 1);
  double z = lw_face_mix (depth.middle, depth.rim, across * across);

  return (LwFacePoint){ point.x + z * sin (face->yaw), point.y - z * sin (face->pitch) };
}

void
lw_face_trace (cairo_t *cr,
               const LwFace *face,
               LwFaceProjection project,
               const LwFacePoint *points,
               gsize n_points)
{
  LwFacePoint start = project (face, points[0]);

  cairo_move_to (cr, start.x, start.y);

  for (gsize i = 1; i + 2 < n_points; i += 3)
    {
      LwFacePoint leave = project (face, points[i]);
      LwFacePoint arrive = project (face, points[i + 1]);
      LwFacePoint to = project (face, points[i + 2]);

      cairo_curve_to (cr, leave.x, leave.y, arrive.x, arrive.y, to.x, to.y);
    }

  cairo_close_path (cr);
}

void
lw_face_move_onto (cairo_t *cr, const LwFace *face, LwFacePoint anchor)
{
  LwFacePoint here = lw_face_project (face, LW_FACE_SURFACE, anchor);
  LwFacePoint next =
    lw_face_project (face, LW_FACE_SURFACE, (LwFacePoint){ anchor.x + 1, anchor.y });
  double narrowing = cos (0.8 * face->yaw);
  cairo_matrix_t skin = {
    .xx = lw_face_mix (1, next.x - here.x, 0.7) * narrowing,
    .yx = 0.25 * (next.y - here.y),
    .yy = 1,
    .x0 = here.x,
    .y0 = here.y,
  };

  cairo_transform (cr, &skin);
}
