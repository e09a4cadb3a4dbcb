#pragma once

#include "model/lw-notes.h"

/* The text of a file, as UTF-8. @encoding may be %NULL. */
char *lw_transcript_load (const char *path, const char *encoding, LwNotes *notes, GError **error);

/* The path of the .txt that has the sound's name and holds words, not cues, or %NULL. */
char *lw_transcript_find (const char *sound_path);
