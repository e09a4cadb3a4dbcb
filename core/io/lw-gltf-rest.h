#pragma once

#include "io/lw-gltf-file.h"

/* How a model's nodes stand at rest, as animating them needs to know. */

typedef struct
{
  double xyzw[4];
} LwRotation;

/* @second, and then @first. */
LwRotation lw_rotation_multiply (LwRotation first, LwRotation second);
LwRotation lw_rotation_invert (LwRotation self);

/* A node's rotation within its parent. */
LwRotation lw_gltf_get_rotation (const LwGltfFile *file, guint node);

/* That of the node's parent within the scene. */
LwRotation lw_gltf_get_parent_rotation (const LwGltfFile *file, guint node);

/* Replaces a node's matrix, which no animated node may have, by the parts that make it up. */
void lw_gltf_split_matrix (LwGltfFile *file, guint node);
