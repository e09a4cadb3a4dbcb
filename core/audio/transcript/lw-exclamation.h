#pragma once

#include <glib.h>

/* Spellings that show how a word is acted, and that eSpeak NG would read letter by letter. */

/* @word with each letter that is drawn out, as in “Nooo”, written @n_times; or %NULL if it has
 * none. */
char *lw_exclamation_shorten (const char *word, guint n_times);

/* The phones of a noise with no vowel, such as “Pfft”; or %NULL if @word is not that. */
char *lw_exclamation_sound_out (const char *word);

/* What follows the false start of a stutter, as in “w-will”; or %NULL if @word is not that. */
const char *lw_exclamation_skip_stutter (const char *word);
