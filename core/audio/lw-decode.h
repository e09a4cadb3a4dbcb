#pragma once

#include "audio/lw-sound.h"

/* The suffixes of sound files, and of videos that hold sound, best first. Ends with %NULL. */
extern const char *const lw_sound_suffixes[];

gboolean lw_sound_has_suffix (const char *path);

/* Whether @path is meant to be a sound or a video, by its suffix or its first bytes. */
gboolean lw_sound_is_likely (const char *path);

/* Decodes with libsndfile, or with ffmpeg where the content calls for it. A file that is cut short
 * is refused. */
LwSound *lw_sound_load (const char *path, GCancellable *cancellable, GError **error);

/* Fails as loading would, as far as the file's structure shows. Sets @duration, to -1 if only
 * decoding could tell. A file that needs ffmpeg is taken on trust unless @runs_ffmpeg. */
gboolean lw_sound_probe (const char *path, gboolean runs_ffmpeg, double *duration, GError **error);
