#include "audio/transcript/lw-timed-transcript.h"

LwTimedTranscript *
lw_timed_transcript_new (LwTranscript *transcript)
{
  LwTimedTranscript *self = g_atomic_rc_box_new (LwTimedTranscript);

  *self = (LwTimedTranscript){ transcript, g_new0 (LwTimedWord, transcript->words->len),
                               g_ptr_array_new () };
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
  g_ptr_array_unref (self->speakers);
}

void
lw_timed_transcript_unref (LwTimedTranscript *self)
{
  g_atomic_rc_box_release_full (self, clear_timed_transcript);
}

GPtrArray *
lw_timed_transcript_new_voices (const LwTimedTranscript *self, const char *rest)
{
  GPtrArray *voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);

  for (guint i = 0; i < self->speakers->len; i++)
    g_ptr_array_add (voices, lw_voice_new (self->speakers->pdata[i], rest));

  return voices;
}
