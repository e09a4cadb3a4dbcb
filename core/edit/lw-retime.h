#pragma once

#include "model/lw-ranges.h"
#include "model/lw-voice.h"

/* Moves the cues and words within @range by @delta; an empty range is one boundary. What lies
 * behind stretches. What lies ahead is pushed along: rests give way, and each other cue keeps a
 * frame of @rate, so none is lost. @delta is cut to what fits between 0 and @limit. */
LwVoice *
lw_voice_move (const LwVoice *self, LwRange range, double *delta, LwRate rate, double limit);

/* The same for several ranges, which all move as far. */
LwVoice *lw_voice_move_ranges (
  const LwVoice *self, const LwRanges *ranges, double *delta, LwRate rate, double limit);

/* Moves the start of @range, or with a positive @side its end, and what lies within it in
 * proportion. The other edge stays, so @delta is also cut to leave each cue its frame. */
LwVoice *lw_voice_stretch (
  const LwVoice *self, LwRange range, int side, double *delta, LwRate rate, double limit);
