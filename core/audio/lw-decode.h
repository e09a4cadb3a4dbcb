#pragma once

#include "audio/lw-sound.h"

/* The suffixes of sound files, and of videos that hold sound, best first. Ends with %NULL. */
extern const char *const lw_sound_suffixes[];

gboolean lw_sound_has_suffix (const char *path);

/* Whether @path is meant to be a sound, by its suffix or its first bytes. */
gboolean lw_sound_is_likely (const char *path);

/* Decodes anything that libsndfile reads. Videos and AAC go through ffmpeg, if it is installed. */
LwSound *lw_sound_load (const char *path, GCancellable *cancellable, GError **error);

/* The length that the file's header claims, or -1 if only decoding could tell. */
double lw_sound_probe_duration (const char *path);
