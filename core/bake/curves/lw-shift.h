#pragma once

#include "model/lw-channel.h"
#include "model/lw-voice.h"

/* Things move later by @offset, and what then lies outside @window is cut off. */

/* The result has keys on both edges of the window. */
LwChannel *lw_shift_channel (const LwChannel *channel, double offset, LwRange window);

/* The same for each of @channels, in place. Those that shared their times go on doing so. */
void lw_shift_channels (GPtrArray *channels, double offset, LwRange window);

/* The window is from 0 to @duration, and the mouth rests where there were no cues. */
LwVoice *lw_shift_voice (const LwVoice *voice, double offset, double duration);
