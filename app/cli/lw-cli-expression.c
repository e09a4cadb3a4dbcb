#include "cli/lw-cli-expression.h"

#include "cli/lw-cli-flags.h"
#include "cli/lw-cli-library.h"
#include "cli/lw-cli.h"
#include "face/lw-expression-stack.h"
#include "face/lw-units.h"
#include "io/lw-json-writer.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

static const char *const fields[] = { "name",      "description", "tags",    "author",
                                      "copyright", "license",     "homepage" };

typedef struct
{
  LwCliLibrary library;
  gboolean prints_json;
  gboolean force;
  char *metadata[G_N_ELEMENTS (fields)];
  GString *out;
} Command;

static void
command_clear (Command *self)
{
  lw_cli_library_clear (&self->library);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    g_free (self->metadata[i]);
  g_string_free (self->out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Command, command_clear)

/* Printing */

void
lw_cli_put_units (LwJsonWriter *json, const char *member, const LwUnitWeights *units)
{
  lw_json_begin (json, member, '{');
  for (const char *const *name = lw_standard_get_names (LW_STANDARD_ARKIT); *name != NULL; name++)
    if (units->of[lw_unit_from_name (*name)] != 0)
      lw_json_put_number (json, *name, units->of[lw_unit_from_name (*name)], 9);
  lw_json_end (json, '}');
}

static void
put_entry (LwJsonWriter *json, const LwExpressionEntry *entry)
{
  g_autofree char *path = entry->path != NULL ? g_filename_display_name (entry->path) : NULL;
  const LwExpressionFile *file = entry->file;

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "asset", entry->asset);
  lw_json_put_string (json, "path", path);
  lw_json_put_string (json, "label", entry->label);
  lw_json_put_string (json, "name", file->name);
  lw_json_put_string (json, "description", file->description);

  lw_json_begin_inline (json, "tags", '[');
  for (char **tag = file->tags; *tag != NULL; tag++)
    lw_json_put_string (json, NULL, *tag);
  lw_json_end (json, ']');

  lw_json_put_string (json, "author", file->author);
  lw_json_put_string (json, "copyright", file->copyright);
  lw_json_put_string (json, "license", file->license);
  lw_json_put_string (json, "homepage", file->homepage);
  lw_cli_put_units (json, "face_units", &file->units);
  lw_json_end (json, '}');
}

static void
append_heading (GString *out, const LwExpressionEntry *entry)
{
  g_autofree char *tags = g_strjoinv (", ", entry->file->tags);

  g_string_append_printf (out, "%-24s %s", entry->asset, entry->label);
  if (*tags != '\0')
    g_string_append_printf (out, " (%s)", tags);
  g_string_append_c (out, '\n');
}

static void
print_entry (Command *self, const LwExpressionEntry *entry)
{
  if (self->prints_json)
    {
      put_entry (&(LwJsonWriter){ self->out }, entry);
      return;
    }

  append_heading (self->out, entry);
  if (*entry->file->description != '\0')
    g_string_append_printf (self->out, "%s\n", entry->file->description);

  for (const char *const *name = lw_standard_get_names (LW_STANDARD_ARKIT); *name != NULL; name++)
    {
      LwArkit unit = lw_unit_from_name (*name);

      if (entry->file->units.of[unit] == 0)
        continue;

      g_string_append_printf (self->out, "  %-20s ", *name);
      lw_number_append_fixed (self->out, entry->file->units.of[unit], 4);
      g_string_append_printf (self->out, "  %s\n", lw_unit_get_description (unit));
    }
}

/* The actions */

static gboolean
list (Command *self, char **words, GError **error)
{
  const GPtrArray *entries = lw_cli_library_get (&self->library)->entries;
  g_autofree char *joined = g_strjoinv (" ", words);
  g_autofree char *query = g_utf8_make_valid (joined, -1);
  LwJsonWriter json = { self->out };

  if (entries->len == 0)
    lw_notes_add (self->library.notes,
                  _ ("no expression was found; a root is the folder that has “expressions” in it"));

  if (self->prints_json)
    lw_json_begin (&json, NULL, '[');

  for (guint i = 0; i < entries->len; i++)
    {
      if (!lw_expression_entry_matches (entries->pdata[i], query))
        continue;

      if (self->prints_json)
        put_entry (&json, entries->pdata[i]);
      else
        append_heading (self->out, entries->pdata[i]);
    }

  if (self->prints_json)
    lw_json_end (&json, ']');
  return TRUE;
}

static gboolean
show_file (Command *self, const char *name, GError **error)
{
  g_autoptr (LwExpressionFile) file = lw_cli_library_load_file (&self->library, name, error);
  g_autofree char *path = g_canonicalize_filename (name, NULL);
  g_auto (GStrv) roots = lw_cli_library_dup_roots (&self->library);
  g_autoptr (LwExpressionLayer) row = NULL;

  if (file == NULL)
    return FALSE;

  row = lw_expression_row_new (file, path, (const char *const *) roots, 1);
  print_entry (self, &(LwExpressionEntry){ row->asset, path, row->label, 0, file });
  return TRUE;
}

static gboolean
show (Command *self, char **names, GError **error)
{
  const LwExpressionEntry *entry;

  if (g_strv_length (names) != 1)
    return lw_fail (error, LW_ERROR_USAGE, _ ("show takes one asset or file"));
  if (lw_cli_is_file (names[0]))
    return show_file (self, names[0], error);

  entry = lw_cli_library_find (&self->library, names[0]);
  if (entry == NULL)
    return lw_cli_library_fail_missing (names[0], error);

  print_entry (self, entry);
  return TRUE;
}

/* As in MPFB, a missing or broken file does not spoil the rest. */
static gboolean
mix (Command *self, char **arguments, GError **error)
{
  g_autoptr (GPtrArray) rows = lw_expression_layer_array_new ();
  LwUnitWeights sum;

  if (*arguments == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("mix takes ASSET:WEIGHT…"));

  for (; *arguments != NULL; arguments++)
    {
      g_autoptr (GError) failure = NULL;

      lw_cli_library_add_row (&self->library, *arguments, rows, &failure);
      if (failure != NULL)
        lw_notes_add (self->library.notes, _ ("an expression is skipped: %s"), failure->message);
    }

  sum = lw_expression_stack_aggregate (rows);
  lw_cli_put_units (&(LwJsonWriter){ self->out }, NULL, &sum);
  return TRUE;
}

static gboolean
set_unit (Command *self, LwDocument *face, const char *assignment, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (assignment, -1);
  g_auto (GStrv) pair = g_strsplit (valid, "=", 2);
  double weight;

  if (!lw_number_parse (lw_span (pair[1]), &weight))
    return lw_fail (error, LW_ERROR_USAGE, _ ("expected UNIT=WEIGHT, found “%s”"), valid);
  if (weight < 0)
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ (
        "“%s” is negative, but an expression only adds; to subtract, use the correction layer or --offset"),
      valid);

  lw_expression_set (face, pair[0], weight, self->library.notes);
  return TRUE;
}

/* The mix of the assets, with each UNIT=WEIGHT set over it. */
static gboolean
compose (Command *self, char **arguments, LwUnitWeights *units, GError **error)
{
  g_autoptr (LwDocument) face = lw_document_new ();

  for (char **argument = arguments; *argument != NULL; argument++)
    if (strchr (*argument, '=') == NULL
        && !lw_cli_library_add_row (&self->library, *argument, face->expression_stack, error))
      return FALSE;
  lw_expression_stack_rebuild (face, NULL);

  for (char **argument = arguments; *argument != NULL; argument++)
    if (strchr (*argument, '=') != NULL && !set_unit (self, face, *argument, error))
      return FALSE;

  *units = lw_expression_read (face);
  return TRUE;
}

static gboolean
check_save (const Command *self,
            const LwExpressionFile *file,
            const char *name,
            const char *root,
            GError **error)
{
  g_autofree char *path = lw_expression_file_dup_save_path (name, root);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *last = g_path_get_basename (name);

  if (!lw_expression_file_check_save (file, *name != '\0' ? last : name, root, TRUE, error))
    return FALSE;

  return self->force || !g_file_test (path, G_FILE_TEST_EXISTS)
         || lw_fail (error, LW_ERROR_USAGE, _ ("%s already exists; add --force to replace it"),
                     shown);
}

static gboolean
save (Command *self, char **arguments, GError **error)
{
  const char *root = self->library.roots != NULL ? self->library.roots[0] : NULL;
  g_autoptr (LwExpressionFile) file = lw_expression_file_new (&(LwUnitWeights){ 0 });
  g_autofree char *path = NULL;

  if (g_strv_length (arguments) < 2)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("save takes a name, then UNIT=WEIGHT… or ASSET:WEIGHT…"));

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    lw_expression_file_set (file, fields[i], self->metadata[i]);
  if (!compose (self, arguments + 1, &file->units, error)
      || !check_save (self, file, arguments[0], root, error)
      || (path = lw_expression_file_save (file, arguments[0], root, error)) == NULL)
    return FALSE;

  if (self->prints_json)
    return show_file (self, path, error);

  g_string_append_printf (self->out, "%s\n", path);
  return TRUE;
}

static gboolean
run (Command *self, char **arguments, GError **error)
{
  static const struct
  {
    const char *name;
    gboolean (*run) (Command *self, char **arguments, GError **error);
  } actions[] = { { "list", list }, { "show", show }, { "save", save }, { "mix", mix } };

  for (char **root = self->library.roots; root != NULL && *root != NULL; root++)
    {
      g_autofree char *shown = g_filename_display_name (*root);

      if (!g_file_test (*root, G_FILE_TEST_IS_DIR))
        lw_notes_add (self->library.notes, _ ("the root %s is not a folder"), shown);
    }

  for (gsize i = 0; arguments != NULL && i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (arguments[0], actions[i].name))
      return actions[i].run (self, arguments + 1, error);

  return lw_fail (error, LW_ERROR_USAGE, _ ("expression takes list, show, save or mix"));
}

gboolean
lw_cli_expression (char **args, GError **error)
{
  g_auto (Command) self = { .library.notes = lw_notes_new (), .out = g_string_new (NULL) };
  const GOptionEntry entries[] = {
    { "root", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self.library.roots,
      _ ("A data folder to use in place of the usual ones; may be repeated"), "DIR" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self.prints_json, _ ("Print JSON") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &self.force, _ ("Let save replace a file") },
    { 0 },
  };
  g_auto (LwFlags) flags = { 0 };
  gboolean is_done;

  lw_flags_init (
    &flags, "list|show|save|mix …",
    _ ("Works with the library of expressions.\n\n"
       "  list [WORD…]                                List them, or search by name and tag\n"
       "  show ASSET|FILE                             Print one’s face units\n"
       "  save NAME|FILE UNIT=WEIGHT|ASSET:WEIGHT…    Write a new one\n"
       "  mix ASSET:WEIGHT…                           Print their sum as JSON"));
  g_option_context_add_main_entries (flags.context, entries, NULL);

  /* As file names, which are bytes, so that UTF-8 survives the C locale. */
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    g_option_context_add_main_entries (
      flags.context,
      (GOptionEntry[]){ { fields[i], 0, 0, G_OPTION_ARG_FILENAME, &self.metadata[i],
                          _ ("That field of the saved file"), "TEXT" },
                        { 0 } },
      NULL);

  is_done = lw_flags_parse (&flags, args, error) && run (&self, flags.files, error);
  lw_cli_print_notes (self.library.notes, NULL);

  return is_done && lw_cli_print (self.out, error);
}
