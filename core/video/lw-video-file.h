#pragma once

#include <gio/gio.h>

/* The suffixes of videos, best first. Ends with %NULL. */
extern const char *const lw_video_suffixes[];

gboolean lw_video_has_suffix (const char *path);

/* What a file holds, with nothing decoded. */
typedef struct
{
  const char *demuxer;   /* ffmpeg's name for its kind */
  gboolean has_pictures; /* cover art is none */
  gboolean has_sound;
  char codec[32]; /* of the pictures */
} LwVideoFile;

/* Runs ffmpeg, unless the file is of a kind that holds no pictures. Any thread may call it. */
gboolean lw_video_file_probe (LwVideoFile *self,
                              const char *path,
                              GCancellable *cancellable,
                              GError **error);
