#pragma once

#include "render/lw-face-paint-private.h"

#include "model/lw-arkit.h"

/* The character is drawn in its own units: the origin lies between the eyes, x grows toward the
 * subject's left and y downward, and the chin rests at y = 136. */

#define LW_FACE_MOUTH_Y 81.0

#define LW_FACE_SKIN 0xf2b994
#define LW_FACE_SKIN_LIGHT 0xffdcc0
#define LW_FACE_SKIN_RIM 0xe8a781
#define LW_FACE_SKIN_SHADE 0xdf9772
#define LW_FACE_SKIN_LINE 0xb86a4e
#define LW_FACE_BLUSH 0xee7b6e

/* The controls that each half of the face has for itself, from 0 to 1 unless noted. */
typedef struct
{
  double sign;      /* of x on this half: 1 for the subject's left, -1 for the right */
  LwFacePoint gaze; /* from -1 to 1, along the drawing's axes */
  double blink;
  double squint;
  double wide;
  double brow_down;
  double brow_outer_up;
  double cheek_squint;
  double sneer;
  double smile;
  double frown;
  double dimple;
  double stretch;
  double press;
  double upper_up;
  double lower_down;
} LwFaceSide;

/* What tells one speaker from another. */
typedef struct
{
  LwFaceColor hair;
  LwFaceColor hair_light;
  LwFaceColor hair_shade;
  LwFaceColor hair_deep;
  LwFaceColor brow;
  LwFaceColor sweater;
  LwFaceColor sweater_light;
  LwFaceColor sweater_shade;
} LwFaceColors;

/* A pose, limited to what the drawing can bear. */
typedef struct
{
  const LwFaceColors *colors; /* which the mouth alone does without */
  LwFaceSide left;
  LwFaceSide right;
  double brow_inner_up;
  double puff;
  double jaw_open;
  double jaw_forward;
  double jaw_shift;   /* from -1 to 1, along x */
  double mouth_shift; /* likewise */
  double close;
  double funnel;
  double pucker;
  double roll_upper;
  double roll_lower;
  double shrug_upper;
  double shrug_lower;
  double tongue;
  double yaw; /* radians, with the signs of LwArkit */
  double pitch;
  double roll;
} LwFace;

/* How far a layer stands in front of the ears, which is how far it slides as the head turns. */
typedef struct
{
  double middle;
  double rim;
} LwFaceDepth;

#define LW_FACE_SURFACE ((LwFaceDepth){ 62, 8 })

/* Carries a point of a resting outline to where the pose puts it. */
typedef LwFacePoint (*LwFaceProjection) (const LwFace *face, LwFacePoint point);

LwFace lw_face_from_pose (const LwPose *pose);

/* How far the lower teeth have moved from rest. */
LwFacePoint lw_face_get_jaw (const LwFace *face);

/* The distance that a jawOpen of @weight lowers the teeth. */
double lw_face_jaw_travel (double weight);

/* Where yaw and pitch carry @point of a layer. */
LwFacePoint lw_face_project (const LwFace *face, LwFaceDepth depth, LwFacePoint point);

/* Adds a closed path through a first point and then three more for each Bézier segment. */
void lw_face_trace (cairo_t *cr,
                    const LwFace *face,
                    LwFaceProjection project,
                    const LwFacePoint *points,
                    gsize n_points);

/* Moves the origin to @anchor on the skin, foreshortened as the skin is there. */
void lw_face_move_onto (cairo_t *cr, const LwFace *face, LwFacePoint anchor);

/* The parts. Each may change the source, but leaves the matrix and the clip as they were. */

void lw_face_paint_back_hair (cairo_t *cr, const LwFace *face);
void lw_face_paint_front_hair (cairo_t *cr, const LwFace *face);
void lw_face_trace_fringe (cairo_t *cr, const LwFace *face);

void lw_face_paint_body (cairo_t *cr, const LwFace *face);
void lw_face_paint_head (cairo_t *cr, const LwFace *face);
void lw_face_paint_eyes (cairo_t *cr, const LwFace *face);

/* Paints around the origin, which is where the lips meet at rest. */
void lw_face_paint_mouth (cairo_t *cr, const LwFace *face);
