#pragma once

#include "model/lw-vocabulary.h"

/* Finds the images in @folder that are named after the shapes of one vocabulary, such as AI.png or
 * lisa-A.png. Returns a table from each interned shape to its path, or %NULL if the folder cannot
 * be read. */
GHashTable *lw_mouth_files_find (const char *folder, LwVocabulary *vocabulary, GError **error);

/* Whether @folder holds such a set. */
gboolean lw_mouth_files_are_in (const char *folder);
