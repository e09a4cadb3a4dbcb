#pragma once

#include "audio/speech/lw-speech.h"
#include "model/lw-document.h"

/* @range, widened to the whole of each word of @voice that it touches. */
LwRange lw_voice_widen_to_words (const LwVoice *voice, LwRange range);

/* The words of @voice within @range, a phrase on each line. */
char *lw_voice_dup_words (const LwVoice *voice, LwRange range);

/* Puts the part of @result within @range into the voice at @index, in that voice's shapes and on
 * the document's frames if it counts them. Locked cues stay. Fails if none of a transcript was
 * heard where the voice has words. */
LwDocument *lw_document_apply_speech (const LwDocument *self,
                                      guint index,
                                      const LwSpeechResult *result,
                                      LwRange range,
                                      LwNotes *notes,
                                      GError **error);
