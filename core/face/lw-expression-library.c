#include "face/lw-expression-library.h"

#include "face/lw-expression-text.h"
#include "io/lw-path.h"
#include "lw-core-resources.h"
#include "model/lw-i18n.h"

#define BUILT_INS "/org/lipwright/core/expressions/"

typedef struct
{
  GPtrArray *entries;
  GHashTable *assets;  /* of the entries */
  GHashTable *folders; /* those walked in this root, so that a loop of links ends */
  guint root;
  LwNotes *notes;
} Scan;

static void
entry_free (gpointer data)
{
  LwExpressionEntry *self = data;

  g_free (self->asset);
  g_free (self->path);
  g_free (self->label);
  lw_expression_file_free (self->file);
  g_free (self);
}

/* Takes @file. */
static void
add_entry (Scan *self, const char *asset, const char *path, LwExpressionFile *file)
{
  LwExpressionEntry *entry = g_new (LwExpressionEntry, 1);

  *entry = (LwExpressionEntry){ g_strdup (asset), g_strdup (path),
                                lw_expression_file_dup_label (file, asset), self->root, file };
  g_ptr_array_add (self->entries, entry);
  g_hash_table_add (self->assets, entry->asset);
}

static void
scan_file (Scan *self, const char *path, const char *asset)
{
  g_autofree char *lower = g_ascii_strdown (asset, -1);
  g_autoptr (GError) error = NULL;
  LwExpressionFile *file;

  if (!g_str_has_suffix (lower, ".json") || g_hash_table_contains (self->assets, asset))
    return;

  file = lw_expression_file_load (path, self->notes, &error);
  if (file != NULL)
    add_entry (self, asset, path, file);
  else
    lw_notes_add (self->notes, _ ("an expression is skipped: %s"), error->message);
}

static void
scan_folder (Scan *self, const char *folder, const char *prefix)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) dir = g_dir_open (folder, 0, &error);
  const char *name;

  if (dir == NULL && !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    lw_notes_add (self->notes, "%s", error->message);
  if (dir == NULL || !g_hash_table_add (self->folders, lw_path_dup_identity (folder)))
    return;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *shown = g_filename_display_name (name);
      g_autofree char *asset = g_build_path ("/", prefix, shown, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        scan_folder (self, path, asset);
      else
        scan_file (self, path, asset);
    }
}

static void
scan_built_ins (Scan *self)
{
  g_auto (GStrv) names =
    g_resource_enumerate_children (lw_core_get_resource (), BUILT_INS, 0, NULL);

  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_strconcat (BUILT_INS, *name, NULL);
      g_autoptr (GBytes) bytes = g_resource_lookup_data (lw_core_get_resource (), path, 0, NULL);
      g_autoptr (LwInput) input =
        lw_input_new (*name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, NULL);

      if (!g_hash_table_contains (self->assets, *name))
        add_entry (self, *name, NULL, lw_expression_file_read (input));
    }
}

static char *
dup_folder (const char *root)
{
  g_autofree char *folder = g_build_filename (root, "expressions", NULL);

  return g_canonicalize_filename (folder, NULL);
}

static int
compare_assets (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const LwExpressionEntry *const *) a)->asset,
                 (*(const LwExpressionEntry *const *) b)->asset);
}

LwExpressionLibrary *
lw_expression_library_load (const char *const *roots, gboolean has_built_ins, LwNotes *notes)
{
  LwExpressionLibrary *self = g_new (LwExpressionLibrary, 1);
  g_autoptr (GHashTable) assets = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Scan scan = { g_ptr_array_new_with_free_func (entry_free), assets, folders, 0, notes };

  self->roots = roots != NULL ? g_strdupv ((char **) roots) : g_new0 (char *, 1);
  self->entries = scan.entries;

  for (; self->roots[scan.root] != NULL; scan.root++)
    {
      g_autofree char *folder = dup_folder (self->roots[scan.root]);

      g_hash_table_remove_all (folders);
      scan_folder (&scan, folder, "");
    }
  if (has_built_ins)
    scan_built_ins (&scan);

  g_ptr_array_sort (self->entries, compare_assets);
  return self;
}

void
lw_expression_library_free (LwExpressionLibrary *self)
{
  g_strfreev (self->roots);
  g_ptr_array_unref (self->entries);
  g_free (self);
}

const LwExpressionEntry *
lw_expression_library_find (const LwExpressionLibrary *self, const char *asset)
{
  const char *name = lw_path_get_last_part (asset);
  g_autofree char *ending = g_strconcat ("/", asset, NULL);
  const LwExpressionEntry *best = NULL;
  guint best_rank = G_MAXUINT;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const LwExpressionEntry *entry = self->entries->pdata[i];
      guint rank = entry->root;

      if (g_str_equal (entry->asset, asset))
        return entry;
      if (!g_str_equal (lw_path_get_last_part (entry->asset), name))
        continue;

      /* The right parent folder counts for more than an earlier root. */
      if (!g_str_has_suffix (entry->asset, ending))
        rank += G_MAXUINT / 2;
      if (rank < best_rank)
        {
          best = entry;
          best_rank = rank;
        }
    }

  return best;
}

gboolean
lw_expression_entry_matches (const LwExpressionEntry *self, const char *query)
{
  g_autofree char *tags = g_strjoinv (" ", self->file->tags);
  g_autofree char *text =
    g_strdup_printf ("%s %s %.*s %s", self->label, lw_expression_translate (self->label),
                     (int) (strlen (self->asset) - strlen (".json")), self->asset, tags);

  return g_str_match_string (query, text, TRUE);
}

char *
lw_expression_dup_asset (const char *path, const char *const *roots)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  for (; roots != NULL && *roots != NULL; roots++)
    {
      g_autoptr (GFile) folder = g_file_new_build_filename (*roots, "expressions", NULL);
      g_autofree char *asset = g_file_get_relative_path (folder, file);

      if (asset != NULL)
        return g_filename_display_name (asset);
    }

  return g_filename_display_basename (path);
}
