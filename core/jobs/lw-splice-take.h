#pragma once

#include <gio/gio.h>

#include "model/lw-document.h"
#include "model/lw-notes.h"

/* "take", "from", "to", "at", "regions", "crossfade" and "sound". */
extern const LwOption lw_splice_options[];

/* Reads the take at @path, with its sound's link. If @document is calibrated, a raw take gets the
 * neutral pose that lies beside it. */
LwDocument *
lw_splice_read_take (const char *path, const LwDocument *document, LwNotes *notes, GError **error);

/* Returns @document with the splice that @settings describe, or %NULL on error. @take is their take
 * if it has been read already. If they ask for the sound, the result links a new file, which is
 * named after the path @sound_model and lies beside it. */
LwDocument *lw_splice_take (const LwDocument *document,
                            const LwDocument *take,
                            const LwSettings *settings,
                            const char *sound_model,
                            GCancellable *cancellable,
                            LwNotes *notes,
                            GError **error);
