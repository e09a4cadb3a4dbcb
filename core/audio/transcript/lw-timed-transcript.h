#pragma once

#include "audio/transcript/lw-transcript.h"
#include "model/lw-voice.h"

/* A transcript whose file says when its words are said, and by whom. Read-only once shared. */

typedef struct
{
  LwRange range; /* its share of the time that the file gives it and its neighbours */
  LwRange onset; /* when it could begin, if the file is right */
  guint speaker;
} LwTimedWord;

typedef struct
{
  LwTranscript *transcript;
  LwTimedWord *words;  /* one for each of the transcript's, in order of time */
  GPtrArray *speakers; /* interned names, in the order in which they begin */
} LwTimedTranscript;

/* Takes @transcript. The words and speakers are left for the caller to fill in. */
LwTimedTranscript *lw_timed_transcript_new (LwTranscript *transcript);
LwTimedTranscript *lw_timed_transcript_ref (const LwTimedTranscript *self);
void lw_timed_transcript_unref (LwTimedTranscript *self);

/* An empty LwVoice for each speaker. */
GPtrArray *lw_timed_transcript_new_voices (const LwTimedTranscript *self, const char *rest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTimedTranscript, lw_timed_transcript_unref)
