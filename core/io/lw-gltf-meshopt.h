#pragma once

#include "io/lw-gltf-file.h"

/* Decodes a view as @packing, its EXT_meshopt_compression, says. Returns %NULL after an error. */
GBytes *lw_gltf_meshopt_unpack (LwGltfFile *file, const LwJson *packing, GBytes *packed);
