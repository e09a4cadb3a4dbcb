#pragma once

#include "bake/rig/lw-bones.h"
#include "model/lw-track.h"

/* Rotations over time, as quaternions in glTF's frame: the face looks down +Z, its left is +X and
 * up is +Y.
 *
 * A turn is four channels, x, y, z and w, on the same times from 0 to @length. It is %NULL if the
 * track never leaves straight ahead. */

GPtrArray *lw_turn_from_head (const LwTrack *track, double length);

/* One direction for both eyes. */
GPtrArray *lw_turn_from_gaze (const LwTrack *track, double length);

/* As lw_bones_get_rotation() has it, and so with the bone's rest. Also %NULL if there is no @bone.
 */
GPtrArray *
lw_turn_from_bone (const LwTrack *track, double length, const LwBones *bones, LwBone bone);

/* @turn, and then @rotation. */
GPtrArray *lw_turn_new_rotated (const GPtrArray *turn, LwRotation rotation);

LwRotation lw_turn_get_key (const GPtrArray *turn, gsize key);

/* Whether @channel is among the angles that the first two hold. */
gboolean lw_turn_is_of_head (const LwChannel *channel);
gboolean lw_turn_is_of_gaze (const LwChannel *channel);
