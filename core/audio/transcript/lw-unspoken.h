#pragma once

#include "model/lw-notes.h"

/* A speaker's name that stood before a line. */
typedef struct
{
  guint offset;
  const char *name; /* interned */
} LwSpeakerLabel;

/* Overwrites with spaces what a script holds but nobody says: stage directions, speakers' names,
 * and the numbers, times and tags of subtitles. The notes say what went.
 *
 * Given @labels, an array of LwSpeakerLabel, the names go there rather than into a note. */
void lw_unspoken_blank (char *text, GArray *labels, LwNotes *notes);
