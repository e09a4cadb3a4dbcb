#pragma once

#include "audio/lw-sound.h"
#include "audio/speech/lw-rough-alignment.h"
#include "audio/transcript/lw-timed-transcript.h"

/* Aligning timed words: their file's times take the place of the rough alignment. */

/* Places the words of @timed among @frames of @sound. Returns an array of LwPlacedWord, in order
 * and without the words that have only silence near them. */
GArray *
lw_anchors_place (const LwTimedTranscript *timed, const LwSound *sound, const GArray *frames);
