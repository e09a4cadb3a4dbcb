#pragma once

#include "model/lw-notes.h"

/* How words are said: the user's own pronunciations, and behind them a recogniser's dictionary.
 * A pronunciation is CMU phones in capitals, without stress, parted by single spaces. */
typedef struct LwLexicon LwLexicon;

/* Returns the pronunciation of the lower-case @word, to be freed with g_free(), or %NULL. Further
 * ones are asked for as "word(2)", "word(3)" and so on. */
typedef char *(*LwLookUpFunc) (const char *word, gpointer data);

LwLexicon *lw_lexicon_new (LwLookUpFunc look_up, gpointer data);
void lw_lexicon_free (LwLexicon *self);

/* Adds a user's dictionary, in the style of CMUdict. Its words win over all others. */
gboolean lw_lexicon_load (LwLexicon *self, const char *path, LwNotes *notes, GError **error);

/* The pronunciations of @key, a result of lw_lexicon_fold(), or %NULL if it has none. */
char **lw_lexicon_look_up (const LwLexicon *self, const char *key);

/* The same, from the user's dictionary alone. */
char **lw_lexicon_look_up_own (const LwLexicon *self, const char *key);

/* @word in lower case, without accents, and with plain apostrophes and dashes. */
char *lw_lexicon_fold (const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwLexicon, lw_lexicon_free)
