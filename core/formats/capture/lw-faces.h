#pragma once

#include "formats/capture/lw-frames.h"
#include "model/lw-i18n.h"

/* A tracker may follow several faces, of which a document holds one. */

#define LW_OPTION_FACE                                                                             \
  {                                                                                                \
    "face", N_ ("Face"), N_ ("Which of several faces to read, as the file numbers or names them"), \
      LW_OPTION_TEXT                                                                               \
  }

/* Start from all zeros, add every id, choose, and then read the frames of the chosen. */
typedef struct
{
  LwNameList ids;
  char *chosen; /* %NULL if the file names no face */
} LwFaces;

void lw_faces_add (LwFaces *self, LwSpan id);

/* Adds the ids 0, 1 and so on, of faces that are only told apart by their order. */
void lw_faces_add_numbered (LwFaces *self, guint count);

/* Chooses the user's face, or else the lowest. Fails if the user's is not there. */
gboolean lw_faces_choose (LwFaces *self, const LwReading *reading);

/* A frame with no id, as where the face was lost, belongs to any face. */
gboolean lw_faces_is_chosen (const LwFaces *self, LwSpan id);

/* The place of the chosen among numbered faces. */
guint lw_faces_get_number (const LwFaces *self);
void lw_faces_clear (LwFaces *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwFaces, lw_faces_clear)
