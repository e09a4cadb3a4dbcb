#pragma once

#include <gio/gio.h>

#include "audio/transcript/lw-lexicon.h"

typedef struct
{
  const char *language;
  const LwLexicon *lexicon; /* nullable */
  GCancellable *cancellable;
} LwSpeaker;

/* The ways to say @written, a word with its punctuation, likeliest first: none if nothing in it can
 * be said, and %NULL on error. @is_guessed is set if some of it was read as another language. */
char **
lw_pronounce (const LwSpeaker *speaker, const char *written, gboolean *is_guessed, GError **error);
