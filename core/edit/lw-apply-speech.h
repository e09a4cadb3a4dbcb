#pragma once

#include "audio/speech/lw-speech.h"
#include "edit/lw-follow-words.h"

/* @range, widened to the whole of each word of @voice that it touches. */
LwRange lw_voice_widen_to_words (const LwVoice *voice, LwRange range);

/* The words of @voice within @range, a phrase on each line. */
char *lw_voice_dup_words (const LwVoice *voice, LwRange range);

/* The words of all the voices in turn, each turn after its speaker's name. Returns %NULL unless
 * there are several speakers, and the text would give them back. */
char *lw_document_dup_script (const LwDocument *self);

/* Puts the part of @result within @range into the voice at @index, or %LW_ALL_VOICES, as
 * lw_document_take_speech() does. Fails if none of a transcript was heard where the voice has
 * words. */
LwDocument *lw_document_apply_speech (const LwDocument *self,
                                      int index,
                                      const LwSpeechResult *result,
                                      LwRange range,
                                      guint *n_lost,
                                      LwNotes *notes,
                                      GError **error);
