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

/* Whether @channels hold a head's and a camera's rotation on every frame, as those below need. */
gboolean lw_head_has_rotation (const GPtrArray *channels);

/* The head's yaw, pitch or roll, as lw_head_to_angles() gives it. */
LwChannel *lw_head_dup_angle (const GPtrArray *channels, LwArkit unit);

/* Turns the head's quaternion on the frames where @angle differs from @old, which it was. */
void lw_head_set_angle (GPtrArray *channels, const LwChannel *old, const LwChannel *angle);
