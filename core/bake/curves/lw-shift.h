#pragma once

#include "model/lw-channel.h"
#include "model/lw-event.h"
#include "model/lw-voice.h"

/* Lag and cropping: things move later by @offset, and what leaves 0 to @duration is cut off. */

LwChannel *lw_shift_channel (const LwChannel *channel, double offset, double duration);

/* The words move too, but lose their phrases and phonemes. */
LwVoice *lw_shift_voice (const LwVoice *voice, double offset, double duration);
GPtrArray *lw_shift_events (const GPtrArray *events, double offset, double duration);
