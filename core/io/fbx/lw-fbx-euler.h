#pragma once

#include "model/lw-rotation.h"

/* FBX keys a rotation as Euler angles: degrees about X, Y and Z, applied in the order that a node's
 * "RotationOrder" numbers. */

#define LW_FBX_ORDER_XYZ 0
#define LW_FBX_N_ORDERS 6

LwRotation lw_fbx_euler_to_rotation (const double *degrees, guint order);

/* Of all the angles that make @rotation, those that are nearest to what @degrees holds now. */
void lw_fbx_euler_from_rotation (LwRotation rotation, guint order, double *degrees);
