#pragma once

#include "formats/lw-format.h"
#include "model/lw-i18n.h"
#include "model/lw-language.h"

/* What the readers of timed words and subtitles share: they add the text as the file has it, and
 * this pronounces it and makes a voice of each speaker. */

/* The read options that pronouncing needs. */
#define LW_PRONOUNCING_OPTIONS                                                                     \
  { "language", N_ ("Language"), N_ ("What the words are written in"), LW_OPTION_LANGUAGE,         \
    .choices = lw_languages },                                                                     \
  {                                                                                                \
    "dictionary", N_ ("Dictionary"),                                                               \
      N_ ("Your own pronunciations, one a line, as in “tomato T AH M AA T OW”"), LW_OPTION_FILE,   \
      .placeholder = N_ ("None")                                                                   \
  }

/* The rows that such a reader must have among its read options. */
#define LW_TIMED_WORDS_OPTIONS                                                                     \
  LW_PRONOUNCING_OPTIONS,                                                                          \
  {                                                                                                \
    "align", N_ ("Align words to the sound"),                                                      \
      N_ ("If there is a sound, it corrects the times of the words"), LW_OPTION_BOOLEAN, "true"    \
  }

/* Just those rows. */
extern const LwOption lw_timed_words_options[];

typedef struct LwTimedWords LwTimedWords;

LwTimedWords *lw_timed_words_new (LwReading *reading);
void lw_timed_words_free (LwTimedWords *self);

/* Adds a word or a phrase, in any order of time. Either time may be NAN if the file has none. With
 * a %NULL or empty @speaker, the last one goes on. On failure @error holds the cause without its
 * place. */
gboolean lw_timed_words_add (LwTimedWords *self,
                             const char *text,
                             double start,
                             double end,
                             const char *speaker,
                             GError **error);

/* The same for a letter or the like, which follows the last text with nothing between. */
gboolean lw_timed_words_append (
  LwTimedWords *self, const char *text, double start, double end, GError **error);

/* Says that a phrase ends here. So does one at the end of a sentence, or at a long pause. */
void lw_timed_words_end_phrase (LwTimedWords *self);

/* Gives the document its voices, which last at least @duration. @language is the file's own, or
 * %NULL. Reports through the input. */
gboolean lw_timed_words_finish (LwTimedWords *self, const char *language, double duration);

/* In place of finishing, for a reader that has the phones of its other words: the first speaker's
 * cues, up to @duration. Returns %NULL if nothing is said, or after recording an error. */
LwVoice *lw_timed_words_dup_voice (LwTimedWords *self, const char *language, double duration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTimedWords, lw_timed_words_free)
