#pragma once

#include "io/fbx/lw-fbx-transform.h"

/* The Euler angles by which a node of that @rest follows @turn, which is as in lw-turn.h: three
 * linear channels that have no jumps, and are right between their keys too. */
GPtrArray *lw_fbx_angles_from_turn (const GPtrArray *turn, const LwFbxTransform *rest);
