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

/* The same for a screenplay, whose names stand on lines of their own. Its scene headings go too. */
void lw_speaker_labels_take_screenplay (char *text, GArray *labels);

/* Text that is equal for all the ways to write one speaker's @name. */
char *lw_speaker_dup_key (const char *name);
