#pragma once

#include "face/lw-expression-file.h"

typedef struct
{
  char *asset; /* its path within expressions/, such as "moods/smile.json" */
  char *path;  /* absolute; %NULL if it is built in */
  char *label;
  guint root; /* the index of its root; past the last if it is built in */
  LwExpressionFile *file;
} LwExpressionEntry;

/* The expressions of several data roots, as they were when read. Read-only. */
typedef struct
{
  char **roots;
  GPtrArray *entries; /* of LwExpressionEntry, by asset */
} LwExpressionLibrary;

/* Of files with one asset, the first readable one in @roots wins, and a built-in one comes last. A
 * broken file is skipped with a note. @roots and @notes are nullable. */
LwExpressionLibrary *
lw_expression_library_load (const char *const *roots, gboolean has_built_ins, LwNotes *notes);
void lw_expression_library_free (LwExpressionLibrary *self);

/* The entry of @asset, or else one with that file name in another folder, or else %NULL. */
const LwExpressionEntry *lw_expression_library_find (const LwExpressionLibrary *self,
                                                     const char *asset);

/* Whether each word of @query begins a word of the label, asset or tags, ignoring case and accents.
 */
gboolean lw_expression_entry_matches (const LwExpressionEntry *self, const char *query);

/* The asset that @path is in the first of the nullable @roots that holds it, or else its file name.
 */
char *lw_expression_dup_asset (const char *path, const char *const *roots);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwExpressionLibrary, lw_expression_library_free)
