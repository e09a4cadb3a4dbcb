#pragma once

#include "audio/speech/lw-lexicon.h"

/* The ways to say @written, a word with its punctuation, likeliest first; or %NULL if nothing in it
 * can be said. The parts that had to be guessed are added to @guessed, which must free them. */
char **lw_pronounce (const LwLexicon *lexicon, const char *written, GPtrArray *guessed);

/* Whether @written ends in a full stop that need not end a sentence, as in “Dr.” and “U.S.”. */
gboolean lw_is_abbreviation (const char *written);
