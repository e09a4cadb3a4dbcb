#pragma once

#include "formats/lw-format.h"
#include "model/lw-i18n.h"

/* What the writers of cues share. */

#define LW_OPTION_RHUBARB_SHAPES                                                                             \
  {                                                                                                          \
    "shapes", N_ ("Mouths drawn"),                                                                           \
      N_ (                                                                                                   \
        "The Rhubarb letters that the art has, such as ABCDEFX; others fall back to the nearest of A to F"), \
      LW_OPTION_TEXT                                                                                         \
  }

/* Fails if the track's rate is above the 120 fps that programs which count frames take. */
gboolean lw_writing_check_frame_rate (const LwWriting *self, GError **error);

/* The track's voice, with notes on what a file of cues leaves out. In Rhubarb's vocabulary, the
 * "shapes" option is applied. */
LwVoice *lw_writing_dup_voice (const LwWriting *self, GError **error);

/* The notes alone, for a writer of every voice. */
void lw_writing_note_cues_only (const LwWriting *self);

/* The same for a file that places the sound itself. */
void lw_writing_note_events_and_curves (const LwWriting *self);

/* Fails if the shape's name would not be read back from a row of text. */
gboolean lw_writing_check_row_shape (const char *shape, GError **error);
