#pragma once

#include "formats/lw-format.h"

/* The reader of the face's animation in a binary FBX file. */

LwSniff lw_fbx_sniff (LwInput *input);
gboolean lw_fbx_read_animation (LwReading *reading);
