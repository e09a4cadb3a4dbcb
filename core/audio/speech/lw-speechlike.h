#pragma once

#include "audio/lw-sound.h"
#include "model/lw-time.h"

/* Whether some seconds of @sound seem to be speech rather than music or noise. A recogniser cannot
 * say: it finds phones in anything. */
gboolean lw_sound_is_speechlike (const LwSound *sound, LwRange range);
