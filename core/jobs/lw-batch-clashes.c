/* Keeps a batch from writing one file twice or over one of its inputs, and from leaving an old file
 * beside those that take its place. */

#include <glib/gstdio.h>

#include "io/lw-path.h"
#include "jobs/lw-batch-private.h"
#include "jobs/lw-export-inputs.h"
#include "model/lw-i18n.h"

/* Of two files with one output, a project holds the later work, and mouths say more than timed
 * words. A recogniser saves those in several formats at once, of which the finest will do. Returns
 * %NULL if neither is the better. */
static LwBatchItem *
choose_better (const LwBatch *self, LwBatchItem *first, LwBatchItem *second)
{
  int n_first, n_second;

  if (lw_batch_item_is_project (first) != lw_batch_item_is_project (second))
    return lw_batch_item_is_project (first) ? first : second;

  n_first = lw_batch_count_timed_words (self, first);
  n_second = lw_batch_count_timed_words (self, second);
  if (n_first < 0 && n_second < 0)
    return NULL;

  return n_second < 0 || (n_first >= 0 && n_second > n_first) ? second : first;
}

static void
prefer (GHashTable *outputs, LwBatchItem *better, LwBatchItem *worse)
{
  g_autofree char *name = g_filename_display_basename (better->input);

  g_hash_table_insert (outputs, better->output, better);
  worse->state = LW_BATCH_PASSED_OVER;
  lw_notes_add (worse->notes,
                lw_batch_item_is_project (better) ? _ ("the project %s is converted in its place")
                                                  : _ ("%s is converted in its place"),
                name);
}

static void
list_links (const LwBatch *self, const char *project, GPtrArray *paths)
{
  g_autoptr (LwSource) source = lw_batch_read (self, project, NULL);
  g_autoptr (GList) exports = NULL;

  if (source == NULL)
    return;

  if (source->document->sound_path != NULL)
    g_ptr_array_add (paths, g_strdup (source->document->sound_path));
  lw_settings_list_files (source->document->recipe, paths);
  lw_cast_list_files (source->document->cast, paths);

  exports = g_hash_table_get_values (source->document->exports);
  for (const GList *settings = exports; settings != NULL; settings = settings->next)
    lw_settings_list_files (settings->data, paths);
}

static void
list_inputs (LwBatch *self, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->guarded->len; i++)
    g_ptr_array_add (paths, g_strdup (self->guarded->pdata[i]));

  for (guint i = 0; i < self->items->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LwBatchItem *item = self->items->pdata[i];

      if (item->output != NULL)
        g_ptr_array_add (paths, g_strdup (item->input));
      if (item->companion != NULL)
        g_ptr_array_add (paths, g_strdup (item->companion));
      if (item->output != NULL && lw_batch_item_is_project (item))
        list_links (self, item->input, paths);
    }

  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add (self->inputs, lw_path_dup_identity (paths->pdata[i]));
}

static char *
fold_path (const char *path)
{
  g_autofree char *text = g_filename_display_name (path);

  return g_utf8_casefold (text, -1);
}

static gboolean
claim_output (LwBatch *self, const LwBatchItem *item, const char *path)
{
  return g_hash_table_insert (self->outputs, fold_path (path), (gpointer) item);
}

/* An export guards its own inputs, but cannot know those of the others. */
void
lw_batch_refuse_clashes (LwBatch *self, GCancellable *cancellable)
{
  g_autoptr (GHashTable) outputs = g_hash_table_new (g_str_hash, g_str_equal);

  list_inputs (self, cancellable);
  for (guint i = 0; i < self->items->len; i++)
    {
      LwBatchItem *item = self->items->pdata[i];
      LwBatchItem *other =
        item->output != NULL ? g_hash_table_lookup (outputs, item->output) : NULL;
      g_autofree char *identity = item->output != NULL ? lw_path_dup_identity (item->output) : NULL;
      LwBatchItem *better;

      if (item->output == NULL)
        continue;

      claim_output (self, item, item->output);
      if (other != NULL && item->id != NULL)
        {
          lw_batch_item_refuse (
            item, g_strdup_printf (_ ("%s: two targets would have the same output, %s"), item->id,
                                   item->output));
        }
      else if (other != NULL && lw_path_is_same_file (other->input, item->input))
        {
          item->state = LW_BATCH_PASSED_OVER;
        }
      else if (other != NULL && (better = choose_better (self, other, item)) != NULL)
        {
          prefer (outputs, better, better == item ? other : item);
        }
      else if (other != NULL)
        {
          lw_batch_item_refuse (item, g_strdup_printf (_ ("%s: %s would have the same output, %s"),
                                                       item->input, other->input, item->output));
          lw_batch_item_refuse (other, g_strdup_printf (_ ("%s: %s would have the same output, %s"),
                                                        other->input, item->input, item->output));
        }
      else
        {
          g_hash_table_insert (outputs, item->output, item);
        }

      if (item->state == LW_BATCH_WAITING && g_hash_table_contains (self->inputs, identity))
        lw_batch_item_refuse (
          item,
          g_strdup_printf (_ ("%s: its output, %s, is one of the inputs; choose another folder"),
                           item->input, item->output));
    }
}

/* The voice ANN of “a” must not write over “a-ANN”. */
gboolean
lw_batch_claim_voice_outputs (LwBatch *self, const LwBatchItem *item, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->outputs_mutex);
  g_autofree char *name = lw_batch_item_dup_name (item);

  for (guint i = 0; item->voice_outputs != NULL && i < item->voice_outputs->len; i++)
    {
      const char *path = item->voice_outputs->pdata[i];
      g_autofree char *identity = lw_path_dup_identity (path);
      g_autofree char *shown = g_filename_display_basename (path);

      if (!claim_output (self, item, path) || g_hash_table_contains (self->inputs, identity))
        return lw_fail (error, LW_ERROR_IS_INPUT,
                        _ ("%s: the file of one of its voices, %s, would replace another file"),
                        name, shown);
    }

  return TRUE;
}

/* Whether the batch reads the file at @path, or has it among its present outputs. */
static gboolean
is_in_use (const LwBatch *self, const LwBatchItem *item, const char *path)
{
  g_autofree char *folded = fold_path (path);
  g_autofree char *identity = lw_path_dup_identity (path);
  const LwBatchItem *owner = g_hash_table_lookup (self->outputs, folded);

  return (owner != NULL && owner != item) || g_hash_table_contains (self->inputs, identity)
         || lw_paths_include (item->inputs, path)
         || (item->voice_outputs != NULL ? lw_paths_include (item->voice_outputs, path)
                                         : lw_path_is_same_file (item->output, path));
}

/* An engine would go on playing “a.dat” after “a-ANN.dat” and “a-BOB.dat” have taken its place. */
void
lw_batch_remove_superseded (LwBatch *self,
                            LwBatchItem *item,
                            const LwFingerprint *fingerprint,
                            const char *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->outputs_mutex);
  g_autoptr (GPtrArray) paths = lw_fingerprint_list_earlier (fingerprint);

  if (item->voice_outputs != NULL)
    g_ptr_array_add (paths, g_strdup (item->output));

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      g_autofree char *name = g_filename_display_basename (path);

      if (!g_file_test (path, G_FILE_TEST_EXISTS) || is_in_use (self, item, path))
        continue;

      if (lw_fingerprint_has_unchanged (fingerprint, request, path) && g_unlink (path) == 0)
        lw_notes_add (item->notes, _ ("the speakers have changed, so the old %s is removed"), name);
      else
        lw_notes_add (item->notes,
                      _ ("%s is not from this run, but stays, since you may still want it"), name);
    }
}

gboolean
lw_batch_check_report (const LwBatch *self, const char *path, GError **error)
{
  g_autoptr (GPtrArray) shared = lw_batch_list_shared_sources (self);
  gboolean is_input;

  lw_settings_list_files (self->settings, shared);
  lw_settings_list_files (self->recipe, shared);
  lw_settings_list_files (self->speech, shared);
  lw_cast_list_files (self->mouths, shared);
  is_input = lw_paths_include (shared, path) || lw_paths_include (self->guarded, path);

  for (guint i = 0; i < self->items->len && !is_input; i++)
    {
      const LwBatchItem *item = self->items->pdata[i];

      is_input = (item->output != NULL && lw_path_is_same_file (path, item->input))
                 || (item->companion != NULL && lw_path_is_same_file (path, item->companion))
                 || (item->inputs != NULL && lw_paths_include (item->inputs, path));
    }

  return !is_input
         || lw_fail (error, LW_ERROR_USAGE, _ ("the report would replace one of the inputs"));
}
