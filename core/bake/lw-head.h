#pragma once

#include "model/lw-channel.h"

/* Head and eye motion arrives in three forms: Live Link Face's radians, OpenFaceFX's degrees, and
 * the quaternions of a .bsf. */

enum
{
  LW_POSE_HEAD_POSITION = 0,
  LW_POSE_HEAD_ROTATION = 3,
  LW_POSE_CAMERA_ROTATION = 7,
  LW_POSE_N_PARTS = 11,
};

/* The channel names of a .bsf's pose. */
extern const char *const lw_pose_part_names[LW_POSE_N_PARTS];

/* Replaces degrees and quaternions in @channels by the angles that LwArkit defines. */
void lw_head_to_angles (GPtrArray *channels);

/* The head's rotation as Unity's x, y, z and w, before an unturned camera. */
void lw_head_get_quaternion (double yaw, double pitch, double roll, double quaternion[4]);
