#pragma once

#include "io/lw-folder-index.h"
#include "jobs/lw-source.h"

/* The text of a file, as UTF-8. @encoding may be %NULL. */
char *lw_transcript_load (const char *path, const char *encoding, LwNotes *notes, GError **error);

/* Reads @path, with @options as for lw_source_read(), if it is a file of timed words. Returns %NULL
 * with no error for any other file. */
LwSource *lw_transcript_read_timed (const char *path, GHashTable *options, GError **error);

/* The same for @text, in the language and with the dictionary of @speech. */
LwTimedTranscript *lw_transcript_parse_timed (const char *text,
                                              const LwSettings *speech,
                                              LwNotes *notes,
                                              GError **error);

/* The path of the .srt, .vtt or .txt that has the sound's name and holds timed words, or %NULL. */
char *lw_transcript_find_timed (const char *sound_path);

/* A copy of the nullable read @options that also has the language and the dictionary of @speech. */
GHashTable *lw_transcript_dup_read_options (GHashTable *options, const LwSettings *speech);

/* The path of the .txt or .lab that has the sound's name and holds words, not cues, or %NULL. */
char *lw_transcript_find (const char *sound_path);

/* lw_transcript_find() for one of many sounds, so that each folder is listed only once. */
char *lw_transcript_find_in (LwFolderIndex *index, const char *sound_path);
