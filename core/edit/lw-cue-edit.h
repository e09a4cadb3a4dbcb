#pragma once

#include "model/lw-ranges.h"
#include "model/lw-voice.h"

/* Edits of one voice's cues. Each returns a new voice whose words still give its cues, so that a
 * Papagayo file is written back with only the edit changed. What they touch is locked. */

/* Locks @range of @voice, which is not shared yet, and ends any doubt there. */
void lw_voice_lock (LwVoice *voice, LwRange range);
LwVoice *lw_voice_set_locked (const LwVoice *self, const LwRanges *ranges, gboolean is_locked);

/* Lays @cues, which are in order and do not overlap, over what is there. */
LwVoice *lw_voice_overwrite (const LwVoice *self, const LwCue *cues, guint n_cues);

LwVoice *lw_voice_fill (const LwVoice *self, const LwRanges *ranges, const char *shape);

/* The cue before each range holds through it. */
LwVoice *lw_voice_delete (const LwVoice *self, const LwRanges *ranges);

/* Shows @shape from @time, as a key struck while listening does: to the end of the cue that is
 * there, but only briefly into a rest. */
LwVoice *
lw_voice_tap (const LwVoice *self, double time, const char *shape, LwRate rate, double limit);

/* Makes the shape that was tapped at the start of @range last to its end, where the next is tapped,
 * if only a rest is in the way. While its key @is_held, it goes over other cues too. */
LwVoice *lw_voice_sustain (const LwVoice *self, LwRange range, gboolean is_held);

/* A shape to fill @range with that will not run into the cues on either side. */
const char *lw_voice_pick_shape (const LwVoice *self, LwRange range);

/* The cues within @ranges as a voice that begins at 0, with rests between and no words. */
LwVoice *lw_voice_extract_cues (const LwVoice *self, const LwRanges *ranges);

/* The shapes to choose from, interned: the vocabulary's usual ones, then others that are in use. */
GPtrArray *lw_voice_list_shapes (const LwVoice *self);

gboolean lw_voice_has_same_cues (const LwVoice *self, const LwVoice *other);

/* Whatever their times. */
gboolean lw_voice_has_same_words (const LwVoice *self, const LwVoice *other);
