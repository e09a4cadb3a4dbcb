#pragma once

#include "model/lw-ranges.h"
#include "model/lw-voice.h"

/* Copying, cutting and pasting cues. A word goes along when all of its speech does. */

/* The cues within @ranges as a voice that begins at 0, with rests between. */
LwVoice *lw_voice_copy_ranges (const LwVoice *self, const LwRanges *ranges);

/* Deletes the cues within @ranges, and the words that a copy of them holds. */
LwVoice *lw_voice_cut_ranges (const LwVoice *self, const LwRanges *ranges);

/* The same, but @shape takes their place, unless it is %NULL. */
LwVoice *lw_voice_lift_ranges (const LwVoice *self, const LwRanges *ranges, const char *shape);

/* Lays @copied, which is in the same vocabulary, over @self from @time. The voice grows to hold it,
 * as far as lw_voice_get_paste_limit(). A voice that speaks with no words gets none. */
LwVoice *lw_voice_paste (const LwVoice *self, const LwVoice *copied, double time, LwRate rate);

/* The last frame that any clip may reach. */
double lw_voice_get_paste_limit (LwRate rate);
