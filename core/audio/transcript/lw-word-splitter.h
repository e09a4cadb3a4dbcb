#pragma once

#include <gio/gio.h>

#include "audio/transcript/lw-lexicon.h"

/* Cutting text into words and sentences. */

typedef struct
{
  char *written; /* with the punctuation that clings to it */
  char *spoken;  /* the same, but with kana for what is Japanese */
} LwWrittenWord;

/* The length of the blank or else the run of other characters at the start of @text. A run is a
 * word, unless its script has no spaces. */
gsize lw_measure_run (const char *text, gboolean *is_blank);

/* The LwWrittenWord of such a @run, which join up to give it again; or %NULL on error. */
GArray *lw_split_run (const char *run,
                      const char *language,
                      const LwLexicon *lexicon,
                      GCancellable *cancellable,
                      GError **error);

gboolean lw_ends_sentence (const char *run);
