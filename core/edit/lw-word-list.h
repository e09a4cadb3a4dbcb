#pragma once

#include "model/lw-voice.h"

/* A voice's script as a flat array of words, which can be taken out, moved and mixed with those of
 * another voice before they are made a script again. It borrows from the voices. */

typedef struct
{
  LwRange range; /* where it goes; first, so that words sort as doubles */
  const LwVoice *voice;
  const LwScriptItem *item;
  const LwScriptItem *phrase; /* nullable; one with no text is named by its words */
  double shift;               /* of its phonemes, in seconds */
  gboolean is_guest;          /* of a phrase that it was not in before */
} LwListedWord;

GArray *lw_word_list_new (const LwVoice *voice);

/* The words of all of @voices in order of time, without the nameless ones. */
GArray *lw_word_list_new_named (const GPtrArray *voices);

static inline LwListedWord *
lw_word_list_get (const GArray *self, guint index)
{
  return &g_array_index (self, LwListedWord, index);
}

/* Adds @added without splitting a phrase: a word that lands in one joins it, and so does a word
 * with no named phrase of its own join the nearest. */
void lw_word_list_merge (GArray *self, const GArray *added);

/* The words, a phrase on each line. */
char *lw_word_list_dup_text (const GArray *self);

/* Makes them the script and the text of @voice, which is not shared yet. The phonemes go on the
 * frames of @rate, if that is set. Phrases of @base that keep their words keep their times too. */
void lw_word_list_apply (const GArray *self, LwVoice *voice, const LwVoice *base, LwRate rate);

/* Cues begin on the frame in which their sound does, and so do words and phonemes. */
LwRange lw_script_snap (LwRange range, LwRate rate);
