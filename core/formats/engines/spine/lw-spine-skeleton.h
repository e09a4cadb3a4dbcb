#pragma once

#include "io/lw-input.h"
#include "model/lw-channel.h"

/* Returns the names, one or more, that the skins of the skeleton in @input have for @slot's
 * attachments, or %NULL after recording an error. */
GPtrArray *lw_spine_skeleton_read_attachments (LwInput *input, const char *slot);

/* Notes the skins that lack any of those @names that @mouth, a channel of indices, shows. */
void lw_spine_skeleton_note_gaps (
  LwInput *input, const char *slot, const GPtrArray *names, const LwChannel *mouth, LwNotes *notes);

/* Appends a skeleton of one bone and one @slot, with an attachment for each of @names that
 * @mouth, a channel of indices, shows. @version is as Spine writes it. */
void lw_spine_skeleton_print (GString *out,
                              const char *version,
                              const char *slot,
                              const GPtrArray *names,
                              const LwChannel *mouth);
