#pragma once

#include "model/lw-channel.h"
#include "model/lw-notes.h"
#include "model/lw-rig.h"

/* Adds @channel, which speech does not drive, to @channels under @rig's own names. ARKit's eyes and
 * brows, and OpenFaceFX's gestures, go through the rig's links, or into @lost if it has none for
 * them. Anything else passes through. */
void lw_add_to_rig (
  GPtrArray *channels, const LwChannel *channel, const LwRig *rig, LwGrid grid, LwNameList *lost);
