#pragma once

#include "model/lw-vocabulary.h"

/* The vocabulary that the set of interned @shapes is most likely written in, or
 * %LW_VOCABULARY_CUSTOM if none knows any. A tie goes to the kind of @preferred, phones or
 * drawings, and within that kind to @preferred itself. */
LwVocabulary lw_infer_vocabulary (GHashTable *shapes, LwVocabulary preferred);

/* Whether @vocabulary has more than half of those of @shapes that are no silence, if any. */
gboolean lw_vocabulary_has_most (LwVocabulary vocabulary, GHashTable *shapes);
