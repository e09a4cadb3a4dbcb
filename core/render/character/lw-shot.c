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

gboolean
lw_shot_equal (const LwShot *self, const LwShot *other)
{
  return self->width == other->width && self->height == other->height
         && graphene_matrix_equal_fast (&self->view, &other->view)
         && graphene_matrix_equal_fast (&self->projection, &other->projection);
}

/* @place runs from -1 to 1 across @size pixels. One more on each side allows for rounding. */
static void
widen (int *start, int *end, float place, int size)
{
  int pixel = (int) ((fminf (fmaxf (place, -1), 1) + 1) / 2 * size);

  *start = MIN (*start, MAX (pixel - 1, 0));
  *end = MAX (*end, MIN (pixel + 2, size));
}

void
lw_shot_cover (const LwShot *self,
               const graphene_point3d_t *low,
               const graphene_point3d_t *high,
               const graphene_matrix_t *move,
               LwPixelBox *region)
{
  for (int corner = 0; corner < 8; corner++)
    {
      graphene_vec4_t point;
      float depth;

      graphene_vec4_init (&point, (corner & 1 ? high : low)->x, (corner & 2 ? high : low)->y,
                          (corner & 4 ? high : low)->z, 1);
      graphene_matrix_transform_vec4 (move, &point, &point);
      graphene_matrix_transform_vec4 (&self->view, &point, &point);
      graphene_matrix_transform_vec4 (&self->projection, &point, &point);
      depth = graphene_vec4_get_w (&point);

      if (depth > 0)
        {
          widen (&region->left, &region->right, graphene_vec4_get_x (&point) / depth, self->width);
          widen (&region->bottom, &region->top, graphene_vec4_get_y (&point) / depth, self->height);
        }
      else
        *region = (LwPixelBox){ 0, 0, self->width, self->height };
    }
}
