#include "audio/transcript/lw-timed-transcript.h"

LwTimedTranscript *
lw_timed_transcript_new (LwTranscript *transcript)
{
  LwTimedTranscript *self = g_atomic_rc_box_new (LwTimedTranscript);

  *self = (LwTimedTranscript){ transcript, g_new0 (LwTimedWord, transcript->words->len) };
  return self;
}

LwTimedTranscript *
lw_timed_transcript_ref (const LwTimedTranscript *self)
{
  return g_atomic_rc_box_acquire ((LwTimedTranscript *) self);
}

static void
clear_timed_transcript (gpointer data)
{
  LwTimedTranscript *self = data;

  lw_transcript_free (self->transcript);
  g_free (self->words);
}

void
lw_timed_transcript_unref (LwTimedTranscript *self)
{
  g_atomic_rc_box_release_full (self, clear_timed_transcript);
}
