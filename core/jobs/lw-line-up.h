#pragma once

#include "audio/lw-sync.h"
#include "model/lw-document.h"
#include "model/lw-notes.h"

/* Proposes the seconds to add to the times of @document to get those of the recording of @sound.
 * Wherever the sound lies now, the two are lined up by a sound offset of minus that. A poor match
 * is no error: @sync has the verdict. */
gboolean lw_line_up (
  const LwDocument *document, const LwSound *sound, LwSync *sync, LwNotes *notes, GError **error);
