#pragma once

#include <glib.h>

/* Reads the number at *@text, with its currency and ending, and moves past it. Returns the ways to
 * say it, likeliest first, as words parted by spaces; or %NULL if no number begins there. The text
 * is in lower case. */
char **lw_numeral_read (const char **text);

/* The same for a whole @word in Roman numerals, from II to XXXIX. */
char **lw_numeral_read_roman (const char *word);

/* Whether @text begins with a sum that is said around its second word: “$5 million”. */
gboolean lw_numeral_has_scale (const char *text);
