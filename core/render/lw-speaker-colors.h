#pragma once

#include "model/lw-document.h"

/* Which of the built-in face's colours a voice has in a render. */

/* Tells @document, which is not shared yet, who speaks in its episode. @speakers has a name on each
 * line, in the order in which they first do. */
void lw_speaker_colors_set (LwDocument *document, const char *speakers);

/* The number of the voice at @index. One that is none of those speakers comes after them all. */
guint lw_speaker_colors_get (const LwDocument *document, guint index);
