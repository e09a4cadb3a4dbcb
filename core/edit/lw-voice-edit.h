#pragma once

#include "model/lw-document.h"

/* Edits of a document's list of voices. Each returns a new document. */

/* Puts @voice at @index, and makes it the one that is animated. */
LwDocument *lw_document_with_voice (const LwDocument *self, guint index, const LwVoice *voice);

/* Adds a voice that rests for @duration, and makes it the one that is animated. */
LwDocument *lw_document_with_new_voice (const LwDocument *self,
                                        const char *name,
                                        LwVocabulary vocabulary,
                                        double duration);

/* The same in the shapes of @like, but the voice that is animated stays so. */
LwDocument *lw_document_with_voice_like (const LwDocument *self,
                                         const char *name,
                                         const LwVoice *like,
                                         double duration);
LwDocument *lw_document_with_voice_name (const LwDocument *self, guint index, const char *name);
LwDocument *lw_document_without_voice (const LwDocument *self, guint index);

/* The index of the voice that is animated, or 0 if there is none. */
guint lw_document_get_active_index (const LwDocument *self);
