#pragma once

#include "model/lw-notes.h"

/* The user's own pronunciations. Each is phones in capitals, parted by single spaces. */
typedef struct LwLexicon LwLexicon;

/* Reads a file in the style of CMUdict. */
LwLexicon *lw_lexicon_load (const char *path, LwNotes *notes, GError **error);
void lw_lexicon_free (LwLexicon *self);

/* The pronunciations of @word, whatever its letter case and accents, or %NULL if it has none.
 * @self may be %NULL, for a user who has no dictionary. */
const char *const *lw_lexicon_look_up (const LwLexicon *self, const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwLexicon, lw_lexicon_free)
