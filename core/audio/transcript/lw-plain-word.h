#pragma once

#include <glib.h>

/* @text in NFKC, with plain apostrophes and dashes, and without pictures and invisible characters.
 */
char *lw_plain_characters (const char *text);

/* What is read aloud of @written: those characters, with spaces for the punctuation that is silent.
 * It is empty if nothing is, and has no brackets or control characters. */
char *lw_plain_word (const char *written);

/* Whether there is a word between the punctuation of @written. */
gboolean lw_is_word (const char *written);

/* Unlike g_utf8_strdown(), it does not follow the locale. */
char *lw_lower_case (const char *text);
