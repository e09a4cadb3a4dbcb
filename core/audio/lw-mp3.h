#pragma once

#include "audio/lw-sound-part.h"

/* The offset after any ID3v2 tags at @offset. */
goffset lw_id3_skip (LwFileWindow *file, goffset offset);

/* Adds to @parts each run of MPEG Layer III frames from @offset on. */
LwEnding lw_mp3_split (LwFileWindow *file, goffset offset, GArray *parts);
