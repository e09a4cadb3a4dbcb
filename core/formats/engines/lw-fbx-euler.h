#pragma once

#include "model/lw-channel.h"
#include "model/lw-rotation.h"

/* FBX keys a rotation as Euler angles: degrees about X, Y and Z, applied in the order that a node's
 * "RotationOrder" numbers. */

#define LW_FBX_ORDER_XYZ 0

LwRotation lw_fbx_euler_to_rotation (const double *degrees, int order);

/* Of all the angles that make @rotation, those that are nearest to what @degrees holds now. */
void lw_fbx_euler_from_rotation (LwRotation rotation, int order, double *degrees);

/* A node's whole rotation is @before × its angles × @after. */
typedef struct
{
  LwRotation before;
  LwRotation after;
  int order;
  double rest[3];
} LwFbxEulerFrame;

/* Three linear channels that follow @turn, which is as in lw-turn.h, between its keys as well. */
GPtrArray *lw_fbx_euler_follow (const GPtrArray *turn, const LwFbxEulerFrame *frame);
