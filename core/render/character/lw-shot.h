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
