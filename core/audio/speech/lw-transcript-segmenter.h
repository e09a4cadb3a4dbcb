#pragma once

#include "audio/speech/lw-phones.h"
#include "audio/transcript/lw-transcript.h"

#include <gio/gio.h>

/* Finds which words of @transcript are said in which stretch of a take, by comparing their phones
 * with @sketches, which holds an array of LwTimedPhone for each stretch.
 *
 * Returns an array of LwCandidate for each, or %NULL if cancelled. Passages that the reader skipped
 * are left out, and those that were added are there without text. */
GPtrArray *lw_transcript_segment (const LwTranscript *transcript,
                                  const GPtrArray *sketches,
                                  GCancellable *cancellable);
