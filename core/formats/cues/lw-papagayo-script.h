#pragma once

#include "formats/lw-format.h"

/* Papagayo's phrases, words and phonemes, shared by its two file formats. Frames count from 0, and
 * an item's last frame is part of it. */

/* OpenFaceFX counts frames from 1, and always writes this as the voice's text. */
#define LW_OPENFACEFX_TEXT "openfacefx"

/* Takes @text and @tags. */
void lw_papagayo_add_item (LwVoice *voice,
                           LwRate rate,
                           LwScriptLevel level,
                           char *text,
                           char *tags,
                           double first,
                           double last);

/* Adds to @voice what the words of @script show: each phoneme, and a rest after each word. Returns
 * the time of the latest such rest. */
double lw_papagayo_add_events (LwVoice *voice, const LwVoice *script, LwRate rate, LwNotes *notes);

/* Gives the document @voices, with those cues. All last for @duration, or until the latest rest. */
gboolean lw_papagayo_add_voices (LwReading *reading,
                                 GPtrArray *voices,
                                 LwVocabulary preferred,
                                 double duration);

gint64 lw_papagayo_get_first_frame (const LwScriptItem *item, LwRate rate);
gint64 lw_papagayo_get_last_frame (const LwScriptItem *item, LwRate rate);
