#pragma once

#include "jobs/lw-open.h"

/* Aligns each source of timed words to the sound of the inputs, given or found, unless that has
 * been done. If the sound cannot be read or does not fit, the file's own times stay, with a note
 * among the source's. Fails only if cancelled. */
gboolean lw_inputs_align_words (LwInputs *self, GCancellable *cancellable, GError **error);
