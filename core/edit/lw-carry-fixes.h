#pragma once

#include "model/lw-notes.h"
#include "model/lw-voice.h"

/* Finding where fixes, which are locked cues, belong in a new analysis of their line. */

typedef struct
{
  const GPtrArray *before; /* of LwVoice, with the fixes */
  const GPtrArray *after;  /* the new LwVoice for each of those */
  LwRate rate;             /* of the frames that cues are on; may be unset */
  gboolean is_same_sound;  /* so every fix keeps its time, whatever became of its word */
  gboolean has_speakers;   /* so a fix goes with its word to another voice */
} LwCarry;

/* Returns, for each voice, a GArray of LwCue in order: the fixes at their new times. Adds those
 * that could not follow to @n_lost and @notes. */
GPtrArray *lw_carry_fixes (const LwCarry *self, guint *n_lost, LwNotes *notes);

/* Moves each of @times to the same place in its word or pause. One whose word is gone stays. */
void lw_carry_times (const LwCarry *self, double *times, gsize n_times);
