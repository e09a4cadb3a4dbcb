/* Which files a batch converts, and where each goes. */

#include <glib/gstdio.h>

#include "audio/lw-decode.h"
#include "io/lw-path.h"
#include "jobs/lw-batch.h"
#include "jobs/lw-export.h"
#include "jobs/lw-open.h"
#include "model/lw-i18n.h"

#define NEUTRAL_SUFFIX "_neutral.csv"

typedef struct
{
  LwBatch *batch;
  GFile *root;
  GHashTable *visited; /* the folders above, so that a link cannot lead round in a circle */
  GCancellable *cancellable;
} Walk;

static LwBatchItem *
add_item (LwBatch *self, const char *path, LwBatchState state)
{
  LwBatchItem *item = g_new0 (LwBatchItem, 1);

  *item = (LwBatchItem){ g_strdup (path), .state = state, .notes = lw_notes_new () };
  g_ptr_array_add (self->items, item);

  return item;
}

static void
add_file (const Walk *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *relative = g_file_get_relative_path (self->root, file);
  g_autofree char *below = relative != NULL ? g_path_get_dirname (relative) : NULL;
  g_autofree char *name = lw_export_name_after (path, self->batch->format);
  g_autofree char *shown = g_filename_display_name (path);
  LwBatchItem *item =
    add_item (self->batch, path, below != NULL ? LW_BATCH_WAITING : LW_BATCH_FAILED);

  if (below == NULL)
    item->error = g_strdup_printf (_ ("%s: this is not inside the root folder"), shown);
  else
    item->output =
      g_build_filename (self->batch->folder, g_str_equal (below, ".") ? "" : below, name, NULL);
}

static gboolean
is_report (const LwBatch *self, const char *path)
{
  g_autoptr (LwInput) input = self->report != NULL && lw_path_is_same_file (path, self->report)
                                ? lw_input_open (path, NULL, NULL)
                                : NULL;

  return g_str_has_suffix (path, LW_BATCH_REPORT_NAME)
         || (input != NULL && strstr (input->text.data, "\"passed_over\":") != NULL);
}

/* A file that is named like a track is one, and fails if it is broken. A .txt may as well be a
 * transcript, so there the content decides. */
static gboolean
is_track (const LwBatch *self, const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const LwFormat *format = lw_format_find_by_suffix (path, NULL);
  g_autoptr (LwInput) input = NULL;

  if (lw_is_take_sidecar (path) || g_str_has_suffix (lower, NEUTRAL_SUFFIX)
      || is_report (self, path))
    return FALSE;
  if (format != NULL)
    return format->read != NULL;

  if (g_str_has_suffix (lower, ".txt"))
    input = lw_input_open (
      path,
      self->read_options != NULL ? g_hash_table_lookup (self->read_options, "encoding") : NULL,
      NULL);

  return input != NULL && lw_format_sniff (input) != NULL;
}

static void
pass_over (LwBatch *self, const char *path)
{
  LwBatchItem *item = add_item (self, path, LW_BATCH_PASSED_OVER);

  if (g_str_has_suffix (path, NEUTRAL_SUFFIX))
    lw_notes_add (item->notes,
                  _ ("each file is converted alone, so this neutral pose calibrates no take; "
                     "the _cal file needs none"));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
add_folder (Walk *self, const char *path)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autofree char *identity = lw_path_dup_identity (path);
  g_autoptr (GDir) folder = NULL;
  const char *name;

  if (g_hash_table_contains (self->visited, identity))
    return;

  folder = g_dir_open (path, 0, &error);
  if (folder == NULL)
    {
      add_item (self->batch, path, LW_BATCH_FAILED)->error = g_strdup (error->message);
      return;
    }

  while ((name = g_dir_read_name (folder)) != NULL)
    if (*name != '.')
      g_ptr_array_add (children, g_build_filename (path, name, NULL));
  g_ptr_array_sort (children, compare_names);
  g_hash_table_add (self->visited, identity);

  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      const char *child = children->pdata[i];

      if (lw_path_is_same_file (child, self->batch->folder))
        continue;

      if (g_file_test (child, G_FILE_TEST_IS_DIR))
        add_folder (self, child);
      else if (is_track (self->batch, child))
        add_file (self, child);
      else if (!lw_sound_has_suffix (child))
        pass_over (self->batch, child);
    }

  g_hash_table_remove (self->visited, identity);
}

void
lw_batch_add (LwBatch *self, const char *path, const char *root, GCancellable *cancellable)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *own_root = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autoptr (GFile) base = g_file_new_for_path (root != NULL ? root : own_root);
  g_autoptr (GHashTable) visited = g_hash_table_new (g_str_hash, g_str_equal);
  Walk walk = { self, base, visited, cancellable };

  if (is_folder)
    add_folder (&walk, path);
  else if (lw_sound_has_suffix (path))
    add_item (self, path, LW_BATCH_PASSED_OVER);
  else
    add_file (&walk, path);
}
