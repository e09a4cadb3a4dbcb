#pragma once

#include "io/lw-folder-index.h"
#include "model/lw-document.h"
#include "model/lw-notes.h"

/* Looks for the sound of the track at @path: the one that it names, which may be %NULL, from its
 * own folder; then that name's last part beside it; then its own stem, with and without a
 * Live Link Face take's _cal or _raw. Returns %NULL if there is none. */
char *lw_find_sound (const char *path, const char *name);

/* The same for one of many tracks. The nullable @index spares it dozens of guesses at the disk. */
char *lw_find_sound_in (LwFolderIndex *index, const char *path, const char *name);

/* Looks for its video, by its stem alone. */
char *lw_find_video (const char *path);

/* Notes it if a sound of @duration seconds is much longer or shorter than @document. */
void lw_note_sound_length (const LwDocument *document, double duration, LwNotes *notes);

/* Of two files of one recording, the one with the lower rank is the better. */
guint lw_sound_rank_suffix (const char *path);
