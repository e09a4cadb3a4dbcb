#pragma once

#include "face/lw-expression-library.h"

/* Finds the expressions that a command line names, as files or as assets of the library. */
typedef struct
{
  char **roots;                     /* as given, or %NULL for the usual ones */
  LwExpressionLibrary *expressions; /* see lw_cli_library_get() */
  LwNotes *notes;
} LwCliLibrary;

void lw_cli_library_clear (LwCliLibrary *self);
char **lw_cli_library_dup_roots (const LwCliLibrary *self);

/* Read only if it is needed, so that its notes do not come with unrelated files. */
const LwExpressionLibrary *lw_cli_library_get (LwCliLibrary *self);

/* The entry of the asset @name, which may lack its ".json", or %NULL. */
const LwExpressionEntry *lw_cli_library_find (LwCliLibrary *self, const char *name);

/* Whether @name is to be taken as a file rather than an asset. */
gboolean lw_cli_is_file (const char *name);

/* Fails, saying that @name is neither. */
gboolean lw_cli_library_fail_missing (const char *name, GError **error);

/* Reads the file at @path, with a note if it moves nothing. */
LwExpressionFile *lw_cli_library_load_file (LwCliLibrary *self, const char *path, GError **error);

/* Adds the row for ASSET[:WEIGHT], or FILE[:WEIGHT]. */
gboolean
lw_cli_library_add_row (LwCliLibrary *self, const char *argument, GPtrArray *rows, GError **error);

/* Reads the FILE[:WEIGHT] of --expression, where FILE may also be an asset of the library, into
 * @rows. The files that it read go to @paths. */
gboolean
lw_cli_read_expression (const char *argument, GPtrArray *rows, GPtrArray *paths, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwCliLibrary, lw_cli_library_clear)
