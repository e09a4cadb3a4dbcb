#pragma once

#include "formats/animation/lw-face-joints.h"
#include "formats/animation/lw-fbx-curve.h"

/* What an "AnimationStack" does to the face of @skeleton. Records any error on the file's input. */
LwAnimation *lw_fbx_read_motion (const LwFbxTimeline *timeline,
                                 const LwCharacter *skeleton,
                                 const LwFaceJoints *joints,
                                 const LwFbxObject *take);
