#pragma once

#include "audio/lw-sound.h"
#include "audio/transcript/lw-transcript.h"
#include "model/lw-voice.h"

typedef enum
{
  LW_SPEECH_ALIGNED, /* to a transcript */
  LW_SPEECH_PHONES,  /* recognised with no text */
  LW_SPEECH_LOUDNESS,
} LwSpeechMethod;

/* A sentence of the transcript, or else a stretch of speech between pauses. */
typedef struct
{
  LwRange range;
  char *text;        /* empty if no words were used */
  double confidence; /* from 0 to 1 */
  gboolean is_doubtful;
  int first_word; /* its index in the transcript; negative if no words were used */
  guint speaker;  /* an index into the result's */
} LwSpokenLine;

typedef struct
{
  LwSpeechMethod method;
  LwVoice *voice;       /* lasts as long as the sound, and rests outside the range */
  GArray *lines;        /* of LwSpokenLine; none from loudness */
  double confidence;    /* of the whole; 0 from loudness */
  gboolean mismatches;  /* the transcript does not seem to be what is said */
  gboolean lacks_words; /* nor even a part of what is said */
  char **guessed;       /* as in LwTranscript */
  const char *language; /* that the transcript was read in, or %NULL without one */
  GPtrArray *speakers;  /* as in LwTranscript, or %NULL without one */
  char *sound_digest;   /* the same for every analysis of one recording at one place; nullable */
} LwSpeechResult;

/* The sound digest of the analysis that a document's cues are from; see lw_document_keep(). */
#define LW_KEPT_SOUND_DIGEST "speech.sound-digest"

/* It has no lines, and takes over @voice. */
LwSpeechResult *lw_speech_result_new (LwSpeechMethod method, LwVoice *voice);

/* From the @phones of @sound, an array of LwTimedPhone. If they were aligned to a @transcript, the
 * result and the notes say how far that matches. */
LwSpeechResult *lw_speech_result_new_from_phones (const GArray *phones,
                                                  const LwSound *sound,
                                                  const LwTranscript *transcript,
                                                  LwNotes *notes);
void lw_speech_result_free (LwSpeechResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSpeechResult, lw_speech_result_free)
