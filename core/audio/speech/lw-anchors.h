#pragma once

#include "audio/speech/lw-rough-alignment.h"
#include "audio/speech/lw-speech-result.h"
#include "audio/transcript/lw-timed-transcript.h"

/* Aligning timed words: their file's times take the place of the rough alignment. */

/* Places the words of @timed among @frames of @sound. Returns an array of LwPlacedWord, in order
 * and without the words that have only silence near them. */
GArray *
lw_anchors_place (const LwTimedTranscript *timed, const LwSound *sound, const GArray *frames);

/* Deals the voice of @result, which was aligned to @timed, out to the speakers: an LwVoice for
 * each. Speech that the words lack goes to whoever spoke last. */
GPtrArray *lw_speech_result_split_voices (const LwSpeechResult *result,
                                          const LwTimedTranscript *timed);
