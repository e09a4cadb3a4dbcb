#include "io/fbx/lw-fbx-transform.h"

#include "io/fbx/lw-fbx-euler.h"

static LwRotation
read_rotation (const LwFbxObject *model, const char *name)
{
  double degrees[3] = { 0 };

  lw_fbx_get_vector (model, name, degrees);
  return lw_fbx_euler_to_rotation (degrees, LW_FBX_ORDER_XYZ);
}

/* The whole is T · Roff · Rp · R · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, of offsets and pivots. */
static void
read_translation (LwFbxTransform *self, const LwFbxObject *model)
{
  double rotation_offset[3] = { 0 }, rotation_pivot[3] = { 0 };
  double scaling_offset[3] = { 0 }, scaling_pivot[3] = { 0 };
  LwRotation arm = { 0 }; /* from the pivot to the origin, as a pure quaternion */

  lw_fbx_get_vector (model, "Lcl Translation", self->pivot);
  lw_fbx_get_vector (model, "RotationOffset", rotation_offset);
  lw_fbx_get_vector (model, "RotationPivot", rotation_pivot);
  lw_fbx_get_vector (model, "ScalingOffset", scaling_offset);
  lw_fbx_get_vector (model, "ScalingPivot", scaling_pivot);

  for (int i = 0; i < 3; i++)
    {
      self->pivot[i] += rotation_offset[i] + rotation_pivot[i];
      arm.xyzw[i] =
        scaling_offset[i] + scaling_pivot[i] * (1 - self->rest.scale[i]) - rotation_pivot[i];
    }

  arm = lw_rotation_multiply (lw_rotation_multiply (self->rest.rotation, arm),
                              lw_rotation_invert (self->rest.rotation));
  for (int i = 0; i < 3; i++)
    self->rest.translation[i] = self->pivot[i] + arm.xyzw[i];
}

LwFbxTransform
lw_fbx_transform_read (const LwFbxObject *model)
{
  LwFbxTransform self = { LW_NO_ROTATION, LW_NO_ROTATION, .rest.scale = { 1, 1, 1 } };

  if (lw_fbx_get_number (model, "RotationActive", 0) != 0)
    {
      double order = lw_fbx_get_number (model, "RotationOrder", 0);

      self.pre = read_rotation (model, "PreRotation");
      self.post = read_rotation (model, "PostRotation");
      self.order = order >= 0 && order < LW_FBX_N_ORDERS ? (guint) order : 0;
    }

  lw_fbx_get_vector (model, "Lcl Rotation", self.degrees);
  lw_fbx_get_vector (model, "Lcl Scaling", self.rest.scale);
  self.rest.rotation = lw_fbx_transform_turn (&self, self.degrees);
  read_translation (&self, model);

  return self;
}

LwRotation
lw_fbx_transform_turn (const LwFbxTransform *self, const double *degrees)
{
  return lw_rotation_multiply (
    lw_rotation_multiply (self->pre, lw_fbx_euler_to_rotation (degrees, self->order)),
    lw_rotation_invert (self->post));
}

LwGltfRest
lw_fbx_read_geometric_transform (const LwFbxObject *model)
{
  LwGltfRest rest = { .rotation = read_rotation (model, "GeometricRotation"),
                      .scale = { 1, 1, 1 } };

  lw_fbx_get_vector (model, "GeometricTranslation", rest.translation);
  lw_fbx_get_vector (model, "GeometricScaling", rest.scale);
  return rest;
}
