#pragma once

#include "model/lw-voice.h"

typedef enum
{
  LW_SPEECH_ALIGNED,  /* to a transcript */
  LW_SPEECH_WORDS,    /* English words are recognised, then aligned */
  LW_SPEECH_PHONES,   /* for any language */
  LW_SPEECH_LOUDNESS, /* needs no recogniser */
} LwSpeechMethod;

/* A sentence of the transcript, or else a stretch of speech between pauses. */
typedef struct
{
  LwRange range;
  char *text;        /* empty if no words were used */
  double confidence; /* from 0 to 1 */
  gboolean is_doubtful;
} LwSpokenLine;

typedef struct
{
  LwSpeechMethod method;
  LwVoice *voice;      /* lasts as long as the sound, and rests outside the range */
  GArray *lines;       /* of LwSpokenLine; none from loudness */
  double confidence;   /* of the whole; 0 from loudness */
  gboolean mismatches; /* the transcript does not seem to be what is said */
  char **guessed;      /* the words that no dictionary has */
} LwSpeechResult;
