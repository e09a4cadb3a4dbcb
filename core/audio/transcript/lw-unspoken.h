#pragma once

#include "model/lw-notes.h"

/* Overwrites with spaces what a script holds but nobody says: stage directions, speakers' names,
 * and the numbers, times and tags of subtitles. The notes say what went. */
void lw_unspoken_blank (char *text, LwNotes *notes);
