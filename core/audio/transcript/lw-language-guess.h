#pragma once

#include "model/lw-notes.h"

/* Telling a text's language by its script, its letters and its commonest words. Languages are codes
 * from lw_languages. */

/* The language to read @text in: the one that the user @named, if any. A note tells of a choice
 * that was not certain, and of a text that fits another language far better than the one named. */
const char *lw_language_choose (const char *text, const char *named, LwNotes *notes);

/* The script of @c if it is a letter, or else %G_UNICODE_SCRIPT_COMMON. All kana are hiragana. */
GUnicodeScript lw_get_script (gunichar c);

/* Whether eSpeak NG reads @script as @language. For Japanese, that is kana alone. */
gboolean lw_language_writes (const char *language, GUnicodeScript script);

/* The likeliest language to be written in @script, or %NULL if none is known. */
const char *lw_language_for_script (GUnicodeScript script);
