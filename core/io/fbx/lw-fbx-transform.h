#pragma once

#include "io/fbx/lw-fbx-file.h"
#include "io/gltf/lw-gltf-rest.h"

/* How an FBX model stands within its parent. It turns by @pre · @degrees · @post⁻¹. */
typedef struct
{
  LwRotation pre;
  LwRotation post;
  guint order;       /* FBX's RotationOrder; 0 turns about X, then Y, then Z */
  double degrees[3]; /* "Lcl Rotation" */
  double pivot[3];   /* the point in its parent that it turns about */
  LwGltfRest rest;   /* all of that, with the pivots and offsets */
} LwFbxTransform;

LwFbxTransform lw_fbx_transform_read (const LwFbxObject *model);

/* The whole rotation, were its "Lcl Rotation" these @degrees. */
LwRotation lw_fbx_transform_turn (const LwFbxTransform *self, const double *degrees);

/* How its mesh stands within @model. Children do not inherit that. */
LwGltfRest lw_fbx_read_geometric_transform (const LwFbxObject *model);
