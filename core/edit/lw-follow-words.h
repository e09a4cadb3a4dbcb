#pragma once

#include "model/lw-document.h"

/* Carries hand fixes, which are a voice's locked cues, over to a new analysis of the same line. */

/**
 * lw_document_follow_words:
 * @self: the line as it was fixed
 * @fresh: the line analysed again, as lw_recognize() gives it
 * @n_lost: (out) (optional): how many fixes could not follow; each has a note with its time
 *
 * Each fix goes to the new place of its word, or between the same words if it was in a pause, and
 * stays locked. Where the words have not moved, neither does it. Voices are paired by name, or else
 * in order.
 *
 * Returns: @self with the voices, the length and the sound of @fresh, in its own shapes
 */
LwDocument *lw_document_follow_words (const LwDocument *self,
                                      const LwDocument *fresh,
                                      guint *n_lost,
                                      LwNotes *notes,
                                      GError **error);
