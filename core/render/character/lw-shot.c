#include "render/character/lw-shot.h"

#include <math.h>

#define FIELD_DEGREES 18

/* The heights of the head that a shot holds at a zoom of 1. */
#define ROOM 1.3

void
lw_shot_init (LwShot *self, const LwFraming *framing, const LwCamera *camera, int width, int height)
{
  double aspect = (double) width / height;
  float distance =
    ROOM * framing->height / MIN (aspect, 1) / (2 * tan (FIELD_DEGREES * G_PI / 360)) / camera->zoom
    + framing->height / 4;
  graphene_point3d_t target = framing->centre;

  self->width = width;
  self->height = height;

  /* Zooming in closes on the mouth. */
  target.y -= framing->height * (0.04 + 0.22 * MAX (0, 1 - 1 / camera->zoom));
  graphene_matrix_init_translate (&self->view,
                                  &GRAPHENE_POINT3D_INIT (-target.x, -target.y, -target.z));
  graphene_matrix_rotate_y (&self->view, camera->yaw);
  graphene_matrix_rotate_x (&self->view, camera->pitch);
  graphene_matrix_translate (&self->view, &GRAPHENE_POINT3D_INIT (0, 0, -distance));
  graphene_matrix_init_perspective (&self->projection, FIELD_DEGREES, aspect, distance / 10,
                                    distance + framing->reach + framing->height);
}
