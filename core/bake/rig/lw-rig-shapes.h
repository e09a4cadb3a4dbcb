#pragma once

#include "model/lw-notes.h"
#include "model/lw-track.h"

/* The names in a JSON list of the shapes that a character has. */
GPtrArray *lw_rig_shapes_load (const char *path, GError **error);

/* Keeps only @shapes, spelled as they are. Another that is in use goes to its fallback, or is
 * noted. */
void lw_rig_shapes_apply (const GPtrArray *shapes, LwTrack *track, LwGrid grid, LwNotes *notes);
