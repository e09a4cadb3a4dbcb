#pragma once

#include "audio/transcript/lw-timed-transcript.h"
#include "model/lw-voice.h"

/* Cues for timed words with no sound: each phone takes its usual share of the time. */

/* Shares out the times that were given, and so sets the range of every word. Neighbours that were
 * given the same times share them. A given start or end may be NAN, if it is not known. */
void lw_spread_words (LwTimedTranscript *timed);

/* An unfinished LwVoice in CMU's phones for each speaker, in the order in which they begin. */
GPtrArray *lw_spread_phones (const LwTimedTranscript *timed);
