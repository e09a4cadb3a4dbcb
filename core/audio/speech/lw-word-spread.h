#pragma once

#include "audio/transcript/lw-timed-transcript.h"
#include "model/lw-voice.h"

/* Cues for timed words with no sound: each phone takes its usual share of the time. */

/* Sets the times of the words from the range that was @given to each. Neighbours that were given
 * the same share it. A given start or end is NAN if it is not known. */
void lw_spread_words (LwTimedTranscript *timed, const LwRange *given);

/* An unfinished LwVoice in CMU's phones for each speaker. */
GPtrArray *lw_spread_phones (const LwTimedTranscript *timed);
