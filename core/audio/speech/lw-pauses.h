#pragma once

#include "audio/lw-sound.h"
#include "model/lw-time.h"

/* Cuts what can be heard within @range into stretches of some seconds, at pauses where there are
 * any. Returns them as LwRange, in order and with a little quiet around each. */
GArray *lw_split_at_pauses (const LwSound *sound, LwRange range);
