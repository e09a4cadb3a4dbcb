#pragma once

#include "model/lw-notes.h"
#include "model/lw-track.h"

/* From a document's time to a file's: the sound's offset, the crop and the timecode in one. */
typedef struct
{
  LwRange source;      /* its start becomes 0 */
  LwRange asked;       /* the same, before it was rounded to frames */
  gboolean is_cropped; /* by the recipe, and not only moved */
  double sound_start;
  double timecode; /* at the start of @source */

  gboolean has_rows;        /* all sampled curves get their keys at the same times: */
  const LwChannel *capture; /* those of this curve, which is nullable, */
  LwRate rate;              /* or else these frames */
  LwRate cue_rate;          /* if it is set, cues lie on its frames */
} LwTimeMap;

static inline gboolean
lw_time_map_is_whole (const LwTimeMap *self)
{
  return !self->is_cropped && self->source.start == 0;
}

/* Leaves the part of @track that @map names, from 0: its curves, cues, words and events. It works
 * in place, since there may be no room for the curves twice. */
void lw_track_cut (LwTrack *track, const LwTimeMap *map, LwNotes *notes);
