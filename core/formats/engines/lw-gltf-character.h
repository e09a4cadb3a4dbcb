#pragma once

#include "formats/engines/lw-engine.h"
#include "io/lw-gltf-writer.h"

/* The write options that only the stand-in mesh needs, ended by %NULL. */
extern const char *const lw_gltf_stand_in_options[];

/* Writes the recipe's character with one more animation, called @name, and all else kept. */
gboolean
lw_gltf_write_character (LwWriting *writing, const char *name, LwGltfForm form, GError **error);
