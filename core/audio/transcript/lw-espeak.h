#pragma once

#include <gio/gio.h>

/* Pronunciations from eSpeak NG. It is under the GPL, and so is run as a program. */

typedef enum
{
  LW_ESPEAK_ALONE,
  LW_ESPEAK_BEFORE_VOWEL, /* in mid-sentence, where it may be weak or have a liaison */
} LwEspeakContext;

/* The phones of @word, which must come from lw_plain_word(), since eSpeak NG takes brackets and
 * control characters for commands. They are empty if it cannot say the word, and %NULL on error. */
char *lw_espeak_pronounce (const char *language,
                           const char *word,
                           LwEspeakContext context,
                           GCancellable *cancellable,
                           GError **error);
