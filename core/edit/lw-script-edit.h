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

/* Passes all the times of the script of @voice, which is not shared yet, through @warp. */
void lw_script_warp (LwVoice *voice, LwTimeFunc warp, gconstpointer data);

/* As lw_voice_add_script_item(), but copies the strings. */
void lw_script_add_copy (LwVoice *voice, LwScriptLevel level, LwScriptItem item);

/* Gives the last word of @voice the phonemes of @word, which is one of @source. */
void lw_script_add_phonemes (LwVoice *voice, const LwVoice *source, const LwScriptItem *word);
