#pragma once

#include "audio/transcript/lw-transcript.h"
#include "model/lw-ranges.h"

/* A transcript whose file says when its words are said, and by whom. Read-only once shared. */

typedef struct
{
  LwRange given;       /* what the file gives it, alone or together with its neighbours */
  LwRange range;       /* its own share of that */
  const char *speaker; /* interned */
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
