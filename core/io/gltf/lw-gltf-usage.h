#pragma once

#include "io/gltf/lw-gltf-file.h"

/* The set of the JsonNode of each item in the lists of @file that its scenes, animations or own
 * extensions lead to. */
GHashTable *lw_gltf_find_used (const LwGltfFile *file);
