#pragma once

#include "formats/lw-format.h"

/* What the readers of cues share. */

/* Formats that time cues in seconds are treated as Rhubarb's hundredths. */
#define LW_TIMED_CUES_FPS 100

/* How long a last cue lasts when nothing closes it. */
#define LW_LAST_CUE_SECONDS 0.08

/* How far apart rounding to hundredths can put one cue's end and the next one's start. */
#define LW_ROUNDING_SECONDS 0.0101

/* Adds an event to @voice, with a note if that loses a cue. */
void lw_voice_add_noted_event (LwVoice *voice, double time, const char *shape, LwNotes *notes);

/* Builds a voice from times that must not run backwards. */
typedef struct
{
  LwInput *input;
  LwVoice *voice;
  double start; /* of the last cue */
  double end;
  gboolean has_cues;
} LwCueReader;

void lw_cue_reader_init (LwCueReader *self, LwInput *input, const char *name, const char *rest);
void lw_cue_reader_clear (LwCueReader *self);

/* Adds a cue that lasts until the next. On failure @error holds the cause without its place. */
gboolean
lw_cue_reader_add_event (LwCueReader *self, double time, const char *shape, GError **error);

/* Adds a cue with an end of its own. Any gap before it is rest. */
gboolean lw_cue_reader_add_interval (
  LwCueReader *self, double start, double end, const char *shape, GError **error);

/* The end of a list of events: a final silence closes it, and any other last cue is held. */
double lw_cue_reader_get_closing_time (const LwCueReader *self, LwVocabulary vocabulary);

/* Finishes @voice and gives the document a reference to it, with notes on its shapes. */
gboolean
lw_reading_add_voice (LwReading *reading, LwVoice *voice, LwVocabulary vocabulary, double duration);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwCueReader, lw_cue_reader_clear)
