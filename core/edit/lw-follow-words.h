#pragma once

#include "model/lw-document.h"
#include "model/lw-notes.h"

/* Carries hand fixes, which are a voice's locked cues, over to a new analysis of the same line. */

#define LW_ALL_VOICES (-1)

/* A new analysis, and where it goes. */
typedef struct
{
  const GPtrArray *voices;  /* an LwVoice for each speaker */
  const char *sound_digest; /* as in LwSpeechResult */
  LwRange range;
  int index; /* of the voice that it replaces, or %LW_ALL_VOICES for all that have words */
} LwFreshSpeech;

/* Each speaker goes to the voice of that name, or else to one that is being replaced, or else to a
 * new one; in that voice's shapes, and on the document's frames if it counts them. Fixes keep their
 * times in the same sound, and if the range is only a part. Otherwise they follow their words,
 * and the nullable @n_lost counts those that could not. */
LwDocument *lw_document_take_speech (const LwDocument *self,
                                     const LwFreshSpeech *fresh,
                                     guint *n_lost,
                                     LwNotes *notes,
                                     GError **error);

/* The index of the first voice that has @name in any letter case, or -1. */
int lw_document_find_speaker (const LwDocument *self, const char *name);

/**
 * lw_document_follow_words:
 * @self: the line as it was fixed
 * @fresh: the line analysed again, as lw_recognize() gives it
 * @n_lost: (out) (optional): how many fixes could not follow; each has a note with its time
 *
 * Each fix goes to the new place of its word, or between the same words if it was in a pause, and
 * stays locked. In the same sound it keeps its time. Voices are paired by name, or else
 * in order.
 *
 * Returns: @self with the voices, the length and the sound of @fresh, in its own shapes
 */
LwDocument *lw_document_follow_words (
  const LwDocument *self, const LwDocument *fresh, guint *n_lost, LwNotes *notes, GError **error);
