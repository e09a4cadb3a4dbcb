#pragma once

#include "face/lw-character.h"
#include "model/lw-track.h"

/* For writers that make up a skeleton where the plan has no character. */

/* Adds a joint that rests unturned at the three numbers of @metres, and returns its index. */
int lw_stand_in_add_joint (LwCharacter *self, const char *name, int parent, const double *metres);

/* Whether @track has a channel that a joint should follow. */
gboolean lw_stand_in_needs_joint (const LwTrack *track,
                                  gboolean (*is_followed) (const LwChannel *));
