#pragma once

#include "formats/lw-format.h"

/* The reader of the face's animation in a glTF, GLB, VRM or VRM Animation file. */

LwSniff lw_gltf_sniff (LwInput *input);
LwSniff lw_vrma_sniff (LwInput *input);
gboolean lw_gltf_read_animation (LwReading *reading);
