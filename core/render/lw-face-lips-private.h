#pragma once

#include "render/lw-face-parts.h"

/* Odd, so that one point lies on the midline. */
#define LW_FACE_EDGE_POINTS 41
#define LW_FACE_EDGE_MIDDLE (LW_FACE_EDGE_POINTS / 2)
#define LW_FACE_EDGE_LAST (LW_FACE_EDGE_POINTS - 1)

/* A line from the mouth's right corner to its left. */
typedef struct
{
  LwFacePoint points[LW_FACE_EDGE_POINTS];
} LwFaceEdge;

/* The lips' four edges, from top to bottom. The inner two coincide where the lips touch. */
typedef struct
{
  LwFaceEdge upper_outer;
  LwFaceEdge upper_inner;
  LwFaceEdge lower_inner;
  LwFaceEdge lower_outer;
  double gap;      /* the greatest height of the opening */
  double rounding; /* from 0 for spread lips to 1 for a ring */
} LwFaceLips;

void lw_face_lips_init (LwFaceLips *lips, const LwFace *face);

/* How far the upper teeth rest on the lower lip, as in “f”, from 0 to 1. */
double lw_face_get_bite (const LwFace *face);
