#pragma once

#include "formats/animation/lw-animation.h"
#include "formats/animation/lw-gltf-face.h"

/* What @n_parts items of the file's "animations" do to @face together. Records any error on the
 * file's input. */
LwAnimation *
lw_gltf_read_motion (LwGltfFile *file, const LwGltfFace *face, const LwJson *parts, guint n_parts);
