#pragma once

#include "model/lw-track.h"

/* Where the head and the eyes turn, as quaternions in glTF's frame: the face looks down +Z, its
 * left is +X and up is +Y.
 *
 * A turn is four channels, x, y, z and w, on the same times from 0 to @length. It is %NULL if the
 * track never leaves straight ahead. */

GPtrArray *lw_turn_from_head (const LwTrack *track, double length);

/* One direction for both eyes. */
GPtrArray *lw_turn_from_gaze (const LwTrack *track, double length);

/* Whether @channel is among the angles that such a turn holds. */
gboolean lw_turn_is_of_head (const LwChannel *channel);
gboolean lw_turn_is_of_gaze (const LwChannel *channel);
