#pragma once

#include "audio/speech/lw-phones.h"
#include "audio/speech/lw-speech.h"
#include "audio/speech/lw-transcript.h"

/* Takes down what is heard, one stretch after another, and makes a voice and its lines of it. */
typedef struct LwScribe LwScribe;

LwScribe *lw_scribe_new (void);
void lw_scribe_free (LwScribe *self);

/* @candidates are the words of @phones, or %NULL. They are judged against @sketch. */
void lw_scribe_add (LwScribe *self,
                    const GArray *phones,
                    const GArray *candidates,
                    const GArray *sketch);

/* Whether @sketch bears out those of @phones that belong to written words. */
gboolean
lw_scribe_is_convinced (const GArray *phones, const GArray *candidates, const GArray *sketch);

/* Whether the written words, aligned alone as @plain, account for the speech that @phones gives to
 * the added passages among its @candidates. */
gboolean lw_scribe_prefers_plain (const GArray *plain,
                                  const GArray *phones,
                                  const GArray *candidates,
                                  const GArray *sketch);

/* Fills in the voice, the lines and the confidence of @hearing, whose method is set. With a
 * @transcript, it also says how far that matches. */
void lw_scribe_finish (LwScribe *self,
                       LwHearing *hearing,
                       double duration,
                       const LwTranscript *transcript,
                       LwNotes *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwScribe, lw_scribe_free)
