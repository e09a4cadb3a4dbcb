#pragma once

#include "audio/transcript/lw-transcript.h"
#include "model/lw-voice.h"

/* A transcript whose file says when its words are said. Read-only once shared. */

typedef struct
{
  LwRange range; /* its share of the time that the file gives it and its neighbours */
  LwRange onset; /* when it could begin, if the file is right */
} LwTimedWord;

typedef struct
{
  LwTranscript *transcript;
  LwTimedWord *words; /* one for each of the transcript's, in order of time */
} LwTimedTranscript;

/* Takes @transcript. The words are left for the caller to fill in. */
LwTimedTranscript *lw_timed_transcript_new (LwTranscript *transcript);
LwTimedTranscript *lw_timed_transcript_ref (const LwTimedTranscript *self);
void lw_timed_transcript_unref (LwTimedTranscript *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTimedTranscript, lw_timed_transcript_unref)
