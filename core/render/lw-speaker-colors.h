#pragma once

#include "model/lw-document.h"

/* Which of the built-in face's colours a voice has, on the stage and in a render. Speakers are
 * numbered as they first speak in their episode, so that each keeps theirs from line to line. */

/* The number of the voice at @index. The nullable @speakers has a name on each line, and a voice
 * that is none of them comes after them all. */
guint lw_speaker_colors_find (const char *speakers, const LwDocument *document, guint index);

/* For a render, the speakers travel with @document, which must not be shared yet. */
void lw_speaker_colors_set (LwDocument *document, const char *speakers);

/* Nullable. */
const char *lw_speaker_colors_get_speakers (const LwDocument *document);

/* The number among those. */
guint lw_speaker_colors_get (const LwDocument *document, guint index);
