#pragma once

#include "model/lw-notes.h"
#include "model/lw-settings.h"
#include "model/lw-track.h"

/* Each shape that the recipe names becomes clamp (gain × value + offset). */
gboolean lw_adjust (LwTrack *track, const LwSettings *recipe, LwNotes *notes, GError **error);

/* Clamps the weights, or every channel, if the recipe asks, and notes those that it changed. */
void lw_clamp (LwTrack *track, const LwSettings *recipe, LwNotes *notes);
