#pragma once

#include "model/lw-vocabulary.h"

/* Finds the mouth shapes in a set of names such as mouth_a, MouthMBP or lips-aa-front: the word
 * that varies in the largest family of names that are otherwise the same.
 *
 * Returns a table from each interned shape of @vocabulary that it finds to its index in @names. */
GHashTable *lw_drawing_names_match (const GPtrArray *names, LwVocabulary vocabulary);
