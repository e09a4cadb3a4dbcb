#pragma once

#include "audio/speech/lw-lexicon.h"

/* These take a word that @lexicon lacks, of the letters a to z and apostrophes. */

/* The pronunciation of a known word with a possessive or a contraction, which leaves no doubt; or
 * %NULL if @word is not that. */
char *lw_guess_contraction (const LwLexicon *lexicon, const char *word);

/* A likely pronunciation: from known words and affixes if it is made of those, else by its letters.
 */
char *lw_guess_word (const LwLexicon *lexicon, const char *word);
