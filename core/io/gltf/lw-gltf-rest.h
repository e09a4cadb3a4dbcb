#pragma once

#include "io/gltf/lw-gltf-file.h"
#include "model/lw-rotation.h"

/* How a node stands within its parent. */
typedef struct
{
  double translation[3];
  LwRotation rotation;
  double scale[3];
} LwGltfRest;

/* From 16 numbers, column by column. */
LwGltfRest lw_gltf_rest_from_matrix (const double *matrix);

LwGltfRest lw_gltf_get_rest (const LwGltfFile *file, guint node);

/* Replaces a node's matrix, which no animated node may have, by the parts that make it up. */
void lw_gltf_split_matrix (LwGltfFile *file, guint node);
