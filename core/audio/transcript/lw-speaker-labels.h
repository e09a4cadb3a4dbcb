#pragma once

#include "model/lw-notes.h"

/* The names that say who speaks a script's lines. */

typedef struct
{
  guint offset;
  const char *name; /* interned */
} LwSpeakerLabel;

/* Overwrites each name and its colon in @text with spaces, and appends it to @labels, an array of
 * LwSpeakerLabel. */
void lw_speaker_labels_take (char *text, GArray *labels);

/* The same for a script, which may also be set as a play, as in “ANA.— Hola”, or as a screenplay,
 * whose names stand on lines of their own. If it has names, its scene headings go too. */
void lw_speaker_labels_take_script (char *text, GArray *labels);
