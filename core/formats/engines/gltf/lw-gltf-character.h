#pragma once

#include "formats/engines/lw-engine.h"
#include "io/gltf/lw-gltf-writer.h"

/* Writes the recipe's character with one more animation, called @name, and all else kept. */
gboolean
lw_gltf_write_character (LwWriting *writing, const char *name, LwGltfForm form, GError **error);
