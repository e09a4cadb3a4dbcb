#pragma once

#include "audio/lw-sound.h"
#include "audio/speech/lw-speech-result.h"
#include "audio/transcript/lw-timed-transcript.h"
#include "model/lw-notes.h"
#include "model/lw-settings.h"

/* Cues from a recording. */

/* "method" (auto, phones or loudness), "language" (the text's), and "dictionary" (a file of the
 * user's pronunciations). */
extern const LwOption lw_speech_options[];

typedef struct
{
  const LwSound *sound;       /* all times are its clip's, which may begin before or after it */
  const char *text;           /* what is said within @range; nullable */
  const LwSettings *settings; /* of lw_speech_options */
  const LwRange *range;       /* %NULL for all of it */

  /* Nullable, and called on the working thread with a fraction that never falls. */
  void (*progress) (double fraction, gpointer data);
  gpointer data;

  const LwTimedTranscript *timed; /* in place of @text; nullable */
} LwSpeechRequest;

/* Any thread may call it, and the same request always gives the same cues. The notes say all that
 * the user should know, the guessed words and a mismatch among it. */
LwSpeechResult *lw_speech_analyse (const LwSpeechRequest *request,
                                   LwNotes *notes,
                                   GCancellable *cancellable,
                                   GError **error);
