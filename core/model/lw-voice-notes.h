#pragma once

#include "model/lw-notes.h"

/* Gathers the notes of a job that is done for each voice in turn. When it is cleared they go to
 * @whole: as they are if every voice has them, and else after the voice's name. */
typedef struct
{
  LwNotes *whole; /* nullable */
  GPtrArray *names;
  GPtrArray *parts;
} LwVoiceNotes;

/* Lends the notes of one more voice. */
LwNotes *lw_voice_notes_begin (LwVoiceNotes *self, const char *name);
void lw_voice_notes_clear (LwVoiceNotes *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwVoiceNotes, lw_voice_notes_clear)
