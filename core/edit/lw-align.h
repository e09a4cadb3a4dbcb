#pragma once

#include "model/lw-document.h"
#include "model/lw-notes.h"

/* Returns @document on its sound's own clock, with no offset left, so that what is exported from it
 * lines up with the unchanged sound file played from its start. Cues and captures that are on
 * frames move by whole frames. With no offset, this is another reference to @document. */
LwDocument *lw_document_align_to_sound (const LwDocument *document, LwNotes *notes);
