#pragma once

#include "model/lw-ranges.h"
#include "model/lw-voice.h"

/* The text of a word made for cues that lie outside every other. It is written into files. */
#define LW_NEW_WORD "_"

typedef double (*LwTimeFunc) (double time, gconstpointer data);

/* Makes the words of @voice, which is not shared yet, agree with its cues within @changed. Their
 * times first pass through @warp, if that is given. */
void lw_script_refit (LwVoice *voice, const LwRanges *changed, LwTimeFunc warp, gconstpointer data);

/* Gives @voice, which is not shared yet, the phrases, words and phonemes of @source. */
void lw_script_share (LwVoice *voice, const LwVoice *source);
