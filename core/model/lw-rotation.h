#pragma once

#include <glib.h>

/* A unit quaternion. */
typedef struct
{
  double xyzw[4];
} LwRotation;

#define LW_NO_ROTATION ((LwRotation){ { 0, 0, 0, 1 } })

/* From x, y, z and w of any length. */
LwRotation lw_rotation_normalize (const double *numbers);

/* A face's turn in glTF's frame, where it looks down +Z and its left is +X. The radians count to
 * its left, up, and toward its left shoulder. */
LwRotation lw_rotation_from_angles (double yaw, double pitch, double roll);

/* The reverse, of a quaternion of any length. @axis counts yaw, pitch and roll from 0. */
double lw_rotation_get_angle (LwRotation self, int axis);

/* @second, and then @first. */
LwRotation lw_rotation_multiply (LwRotation first, LwRotation second);
LwRotation lw_rotation_invert (LwRotation self);

/* That @share of the turn, about the same axis. */
LwRotation lw_rotation_scale (LwRotation self, double share);

/* That @share of the way along the shortest arc. */
LwRotation lw_rotation_slerp (LwRotation from, LwRotation to, double share);

/* Negative if one of the two must change its signs for a blend between them to go the short way. */
double lw_rotation_dot (LwRotation first, LwRotation second);
