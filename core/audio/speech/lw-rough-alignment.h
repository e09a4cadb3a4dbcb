#pragma once

#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-phone-model.h"
#include "audio/transcript/lw-transcript.h"

typedef struct
{
  guint word;        /* its index in the transcript */
  guint frame;       /* the index of one near which it is said */
  LwFrameRun anchor; /* when its file says that it begins; empty if it has no times */
} LwPlacedWord;

/* The frames from its anchor within which a word is looked for. */
#define LW_ANCHOR_REACH 150

/* Finds roughly where the words of @transcript lie among @frames, an array of LwSpeechFrame, by
 * comparing their phones with those that were heard. It weighs the whole take at once, so it keeps
 * its place through long passages that the reader skipped or added.
 *
 * Returns an array of LwPlacedWord, in order and without the skipped passages but for their first
 * and last few words; or %NULL if cancelled. */
GArray *lw_rough_alignment_find (const LwTranscript *transcript,
                                 const GArray *frames,
                                 GCancellable *cancellable);
