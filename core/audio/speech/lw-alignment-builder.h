#pragma once

#include "audio/speech/lw-phones.h"
#include "audio/speech/lw-speech-result.h"
#include "audio/transcript/lw-transcript.h"
#include "model/lw-notes.h"

/* Collects the aligned phones of one stretch after another, and builds a voice and its lines. */
typedef struct LwAlignmentBuilder LwAlignmentBuilder;

LwAlignmentBuilder *lw_alignment_builder_new (void);
void lw_alignment_builder_free (LwAlignmentBuilder *self);

/* @candidates are the words of @phones, or %NULL. They are judged against @sketch. */
void lw_alignment_builder_add (LwAlignmentBuilder *self,
                               const GArray *phones,
                               const GArray *candidates,
                               const GArray *sketch);

/* Whether @sketch bears out those of @phones that belong to written words. */
gboolean
lw_alignment_is_confirmed (const GArray *phones, const GArray *candidates, const GArray *sketch);

/* Whether the written words, aligned alone as @plain, account for the speech that @phones gives to
 * the added passages among its @candidates. */
gboolean lw_alignment_prefers_plain (const GArray *plain,
                                     const GArray *phones,
                                     const GArray *candidates,
                                     const GArray *sketch);

/* Fills in the voice, the lines and the confidence of @result, whose method is set. With a
 * @transcript, it also says how far that matches. */
void lw_alignment_builder_finish (LwAlignmentBuilder *self,
                                  LwSpeechResult *result,
                                  double duration,
                                  const LwTranscript *transcript,
                                  LwNotes *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwAlignmentBuilder, lw_alignment_builder_free)
