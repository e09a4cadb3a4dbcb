#include "cli/lw-cli-library.h"

#include "cli/lw-cli.h"
#include "face/lw-data-roots.h"
#include "face/lw-expression-stack.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

void
lw_cli_library_clear (LwCliLibrary *self)
{
  g_strfreev (self->roots);
  g_clear_pointer (&self->expressions, lw_expression_library_free);
  g_ptr_array_unref (self->notes);
}

char **
lw_cli_library_dup_roots (const LwCliLibrary *self)
{
  return self->roots != NULL ? g_strdupv (self->roots) : lw_data_roots_find (NULL);
}

const LwExpressionLibrary *
lw_cli_library_get (LwCliLibrary *self)
{
  if (self->expressions == NULL)
    {
      g_auto (GStrv) roots = lw_cli_library_dup_roots (self);

      self->expressions =
        lw_expression_library_load ((const char *const *) roots, self->roots == NULL, self->notes);
    }

  return self->expressions;
}

const LwExpressionEntry *
lw_cli_library_find (LwCliLibrary *self, const char *name)
{
  g_autofree char *asset = g_strconcat (name, ".json", NULL);
  const LwExpressionEntry *entry = lw_expression_library_find (lw_cli_library_get (self), name);

  return entry != NULL ? entry : lw_expression_library_find (lw_cli_library_get (self), asset);
}

gboolean
lw_cli_is_file (const char *name)
{
  return g_file_test (name, G_FILE_TEST_EXISTS) && !g_file_test (name, G_FILE_TEST_IS_DIR);
}

gboolean
lw_cli_library_fail_missing (const char *name, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);

  return lw_fail (error, LW_ERROR_UNSUPPORTED,
                  _ ("“%s” is neither a file nor an expression in the library"), shown);
}

/* Returns the NAME of NAME[:WEIGHT]. */
static char *
split_weight (const char *argument, double *weight, GError **error)
{
  const char *colon = lw_cli_is_file (argument) ? NULL : strrchr (argument, ':');

  *weight = 1;
  if (colon == NULL || strchr (colon, G_DIR_SEPARATOR) != NULL)
    return g_strdup (argument);

  if (!lw_number_parse (lw_span (colon + 1), weight))
    g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
                 _ ("expected an expression’s weight after the colon, found “%s”"),
                 lw_span_excerpt (lw_span (colon + 1)).text);
  else if (*weight < 0)
    g_set_error (
      error, LW_ERROR, LW_ERROR_USAGE,
      _ (
        "“%s” is negative, but an expression only adds; to subtract, use the correction layer or --offset"),
      lw_span_excerpt (lw_span (colon + 1)).text);
  else
    return g_strndup (argument, colon - argument);

  return NULL;
}

LwExpressionFile *
lw_cli_library_load_file (LwCliLibrary *self, const char *path, GError **error)
{
  LwExpressionFile *file = lw_expression_file_load (path, self->notes, error);
  g_autofree char *shown = g_filename_display_name (path);

  if (file != NULL && lw_unit_weights_are_zero (&file->units))
    lw_notes_add (self->notes, _ ("%s has no face units, so it moves nothing"), shown);

  return file;
}

static gboolean
add_file_row (LwCliLibrary *self, const char *path, double weight, GPtrArray *rows, GError **error)
{
  g_autoptr (LwExpressionFile) file = lw_cli_library_load_file (self, path, error);
  g_auto (GStrv) roots = lw_cli_library_dup_roots (self);

  if (file == NULL)
    return FALSE;

  g_ptr_array_add (rows, lw_expression_row_new (file, path, (const char *const *) roots, weight));
  return TRUE;
}

static void
add_entry_row (const LwExpressionEntry *entry, double weight, GPtrArray *rows)
{
  g_ptr_array_add (
    rows, lw_expression_layer_new (entry->asset, entry->label, &entry->file->units, weight));
}

gboolean
lw_cli_read_expression (const char *argument, GPtrArray *rows, GPtrArray *paths, GError **error)
{
  g_auto (LwCliLibrary) self = { .notes = lw_notes_new () };
  double weight;
  g_autofree char *name = split_weight (argument, &weight, error);
  const LwExpressionEntry *entry;
  const char *path;

  if (name == NULL)
    return FALSE;

  /* A mistyped path must not find a namesake in the library. */
  entry = lw_cli_is_file (name) ? NULL : lw_cli_library_find (&self, name);
  if (entry != NULL && strchr (name, '/') != NULL && !g_str_has_prefix (entry->asset, name))
    entry = NULL;

  if (entry != NULL)
    add_entry_row (entry, weight, rows);
  else if (!lw_cli_is_file (name))
    return lw_cli_library_fail_missing (name, error);
  else if (!add_file_row (&self, name, weight, rows, error))
    return FALSE;

  path = entry != NULL ? entry->path : name;
  if (path != NULL)
    g_ptr_array_add (paths, g_strdup (path));
  lw_cli_print_notes (self.notes, NULL);

  return TRUE;
}

gboolean
lw_cli_library_add_row (LwCliLibrary *self, const char *argument, GPtrArray *rows, GError **error)
{
  double weight;
  g_autofree char *name = split_weight (argument, &weight, error);
  const LwExpressionEntry *entry;

  if (name == NULL)
    return FALSE;
  if (lw_cli_is_file (name))
    return add_file_row (self, name, weight, rows, error);

  entry = lw_cli_library_find (self, name);
  if (entry == NULL)
    return lw_cli_library_fail_missing (name, error);

  add_entry_row (entry, weight, rows);
  return TRUE;
}
