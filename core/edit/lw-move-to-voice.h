#pragma once

#include "model/lw-document.h"

/* Takes the cues within @ranges, and the words that they hold, from the voice at @from to that at
 * @to, in its shapes. The first rests there, and the second becomes the one that is animated. A
 * rest replaces no speech. Fails if a shape cannot be translated. */
LwDocument *lw_document_move_to_voice (
  const LwDocument *self, guint from, const LwRanges *ranges, guint to, GError **error);
