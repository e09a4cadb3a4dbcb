#pragma once

#include <sndfile.h>

#include "io/lw-file-window.h"

typedef enum
{
  LW_ENDING_WHOLE,
  LW_ENDING_ABRUPT, /* it declares no length, and stops in mid-stream, as a live recording may */
  LW_ENDING_CUT,    /* it holds less than it declares */
} LwEnding;

/* A range of a file that libsndfile can read as a sound of its own. Files that were joined end to
 * end have several, of which it would read only the first. */
typedef struct
{
  goffset start;
  goffset end;
  GBytes *header; /* goes before the range, where the file's own is missing or wrong; nullable */
  guint lead;     /* the samples that the decoder drops because of @header */
} LwSoundPart;

GArray *lw_sound_part_array_new (void);

/* A part that is being read. */
typedef struct
{
  SNDFILE *decoder;
  SF_INFO info;
  const LwFileWindow *file;
  const LwSoundPart *part;
  sf_count_t position;
} LwPartReader;

/* @file is the one at @path. It and @part must outlive the result. */
LwPartReader *lw_part_reader_open (const char *path,
                                   const LwFileWindow *file,
                                   const LwSoundPart *part,
                                   GError **error);
void lw_part_reader_free (LwPartReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwPartReader, lw_part_reader_free)
