#pragma once

#include <sndfile.h>

#include "audio/lw-sound.h"

/* Sound through the ffmpeg program. It is told the file's @demuxer, and may open only files, so it
 * cannot take one for a playlist and follow that elsewhere. */

gboolean lw_ffmpeg_is_installed (void);

/* The command that reads @path so. @options, which follow it, have spaces between them. */
char **lw_ffmpeg_build_command (const char *path, const char *demuxer, const char *options);

/* Fails unless the start of a sound in the file can be decoded. */
gboolean lw_ffmpeg_check (const char *path, const char *demuxer, GError **error);

/* Decodes the main audio stream, or if that is silent the first that is not, on the clock of the
 * whole file. */
LwSound *
lw_ffmpeg_decode (const char *path, const char *demuxer, GCancellable *cancellable, GError **error);

/* Opens that same stream at its own rate, as a pipe from @process, which the caller ends and
 * frees. On the file's clock @lead silent frames come before it. */
SNDFILE *lw_ffmpeg_open (const char *path,
                         const char *demuxer,
                         GSubprocess **process,
                         SF_INFO *info,
                         gsize *lead,
                         GCancellable *cancellable,
                         GError **error);
