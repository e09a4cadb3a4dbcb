#pragma once

#include "io/lw-json.h"
#include "model/lw-expression.h"

/* What one of MPFB's expression files holds. It owns its strings, and none is %NULL. */
typedef struct
{
  LwUnitWeights units;
  guint64 zeros; /* a bit for each unit that a file listed as 0, so that it is written back */
  char *name;
  char *description;
  char **tags;
  char *author;
  char *copyright;
  char *license;
  char *homepage;
} LwExpressionFile;

/* With empty metadata. */
LwExpressionFile *lw_expression_file_new (const LwUnitWeights *units);
void lw_expression_file_free (LwExpressionFile *self);

/* Sets "name", "description", "author", "copyright", "license", "homepage" or "tags", which are
 * split at commas. A %NULL @text is empty. */
void lw_expression_file_set (LwExpressionFile *self, const char *field, const char *text);

/* The trimmed name, or else the stem of @path with spaces for underscores. */
char *lw_expression_file_dup_label (const LwExpressionFile *self, const char *path);

/* Unknown units, and weights that are not numbers, are skipped with a note. @notes is nullable. */
LwExpressionFile *lw_expression_file_load (const char *path, LwNotes *notes, GError **error);

/* The same for an open file. Returns %NULL after recording an error in @input. */
LwExpressionFile *lw_expression_file_read (LwInput *input);

/* Reads @json, an object from units' names to weights that may be absent, into @units. Returns a
 * bit for each unit that it lists as 0. */
guint64 lw_unit_weights_read (LwUnitWeights *units, const LwJson *json);

/* Appends the very bytes that MPFB would write. */
void lw_expression_file_print (const LwExpressionFile *self, GString *out);

/* Where lw_expression_file_save() puts @filename. One with no folder goes to expressions/ in @root,
 * or in our own root if that is %NULL, and gains ".json". Any other is used as it is. */
char *lw_expression_file_dup_save_path (const char *filename, const char *root);

/* Replaces any file that is there, and returns its absolute path. */
char *lw_expression_file_save (const LwExpressionFile *self,
                               const char *filename,
                               const char *root,
                               GError **error);

/* What to refuse when a user saves into the library under @name: a name that is empty or a path, an
 * expression that moves nothing, and, as %G_IO_ERROR_EXISTS, a file that is there unless @replaces.
 */
gboolean lw_expression_file_check_save (const LwExpressionFile *self,
                                        const char *name,
                                        const char *root,
                                        gboolean replaces,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwExpressionFile, lw_expression_file_free)
