#pragma once

#include <glib.h>

/* Numbers in English words. Every phrase has a space before each of its words. */

#define LW_MAX_CARDINAL_DIGITS 15
#define LW_N_SCALES 4

/* From “thousand” up. */
extern const char *const lw_scale_words[LW_N_SCALES];

/* @with_and gives the British “one hundred and five”. */
char *lw_spell_cardinal (guint64 n, gboolean with_and);

/* Digit by digit, with the word @zero for 0. */
char *lw_spell_digits (const char *digits, const char *zero);

/* As years and times are said: “nineteen oh five”. The word @round stands for a @low of 0. */
char *lw_spell_pair (guint high, guint low, const char *round);

/* These change the last word of @phrase: “twenty” to “twentieth”, and to “twenties”. */
char *lw_make_ordinal (const char *phrase);
char *lw_make_plural (const char *phrase);
