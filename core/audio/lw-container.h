#pragma once

#include "audio/lw-sound-part.h"

/* What the structure of a sound or video file says, with nothing decoded. */
typedef struct
{
  LwFileWindow *file;
  const char *demuxer; /* ffmpeg's name for its kind; %NULL if the content is of no known kind */
  gboolean needs_ffmpeg;
  GArray *parts; /* of LwSoundPart */
  LwEnding ending;
} LwContainer;

/* Whether @file begins as a known kind of sound or video does. */
gboolean lw_container_is_known (LwFileWindow *file);

/* Returns %NULL unless @path is a plain file that can be read. */
LwContainer *lw_container_open (const char *path);
void lw_container_free (LwContainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwContainer, lw_container_free)
