#pragma once

#include "audio/lw-sound.h"
#include "model/lw-ranges.h"

/* Where the phone model hears P, B or M in the speech that touches @range, for a recording that
 * begins at the time @offset. What was heard stays with the recording, so no part of it is heard
 * twice. Any thread may call it. Returns %NULL if it is cancelled. */
LwRanges *
lw_lip_sounds_hear (const LwSound *sound, double offset, LwRange range, GCancellable *cancellable);
