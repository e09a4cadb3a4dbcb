#pragma once

#include "model/lw-notes.h"

/* The text of a file, as UTF-8. @encoding may be %NULL. */
char *lw_transcript_load (const char *path, const char *encoding, LwNotes *notes, GError **error);

/* The path of the .txt that has the sound's name and holds words, not cues, or %NULL. */
char *lw_transcript_find (const char *sound_path);

/* The paths in the folders that were searched, by their folder and their name in small letters. */
typedef GHashTable LwFolderIndex;

LwFolderIndex *lw_folder_index_new (void);

/* lw_transcript_find() for one of many sounds, so that each folder is listed only once. */
char *lw_transcript_find_in (LwFolderIndex *index, const char *sound_path);
