#pragma once

#include "render/character/lw-framing.h"

/* Orbits the head. */
typedef struct
{
  double yaw; /* degrees */
  double pitch;
  double zoom; /* 1 holds the whole head, with some room */
} LwCamera;

#define LW_CAMERA_FRONT ((LwCamera){ .zoom = 1 })

/* What a camera sees. */
typedef struct
{
  graphene_matrix_t projection;
  graphene_matrix_t view;
  int width; /* in pixels */
  int height;
} LwShot;

void lw_shot_init (
  LwShot *self, const LwFraming *framing, const LwCamera *camera, int width, int height);

gboolean lw_shot_equal (const LwShot *self, const LwShot *other);

/* Pixels, counted from the bottom left. */
typedef struct
{
  int left;
  int bottom;
  int right; /* these two are past the end */
  int top;
} LwPixelBox;

/* Widens @region to hold the box from @low to @high, as @move places it. */
void lw_shot_cover (const LwShot *self,
                    const graphene_point3d_t *low,
                    const graphene_point3d_t *high,
                    const graphene_matrix_t *move,
                    LwPixelBox *region);
