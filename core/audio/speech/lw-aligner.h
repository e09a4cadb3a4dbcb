#pragma once

#include "audio/speech/lw-rough-alignment.h"
#include "audio/speech/lw-timed-phones.h"

/* Forced alignment of a take of any length, a window at a time. Words that the reader skipped get
 * no phones, and speech that was added gets those that were heard in it. */
typedef struct
{
  const LwTranscript *transcript;
  const GArray *frames; /* of LwSpeechFrame */
  const GArray *words;  /* of LwPlacedWord */
  GArray *phones;       /* of LwTimedPhone, to be added to */
  guint next_frame;     /* the first that is not settled */
  guint next_word;      /* and the first of @words */
  guint n_added;        /* the frames last settled, if they were all an added passage */
} LwAligner;

/* Settles some seconds more. There must be frames left. */
void lw_aligner_advance (LwAligner *self);
