#include "io/lw-json-writer.h"
#include "io/lw-path.h"
#include "jobs/lw-batch.h"
#include "jobs/lw-recognize.h"
#include "model/lw-i18n.h"

static const char *const state_ids[LW_N_BATCH_STATES] = { "cancelled", "written", "up_to_date",
                                                          "failed", "passed_over" };

guint
lw_batch_count (const LwBatch *self, LwBatchState state)
{
  guint count = 0;

  for (guint i = 0; i < self->items->len; i++)
    count += ((const LwBatchItem *) self->items->pdata[i])->state == state;

  return count;
}

char *
lw_batch_describe (const LwBatch *self)
{
  static const char *const labels[LW_N_BATCH_STATES] = { N_ ("cancelled"), N_ ("written"),
                                                         N_ ("up to date"), N_ ("failed"),
                                                         N_ ("passed over") };
  GString *text = g_string_new (NULL);

  for (int i = 0; i < LW_N_BATCH_STATES; i++)
    {
      LwBatchState state = (LW_BATCH_WRITTEN + i) % LW_N_BATCH_STATES;
      guint count = lw_batch_count (self, state);

      if (count > 0 || state == LW_BATCH_WRITTEN)
        g_string_append_printf (text, "%s%u %s", text->len > 0 ? C_ ("list", ", ") : "", count,
                                _ (labels[state]));
    }

  return g_string_free (text, FALSE);
}

static int
compare_speech_results (gconstpointer a, gconstpointer b)
{
  const LwSpeechResult *first = (*(const LwBatchItem *const *) a)->speech_result;
  const LwSpeechResult *second = (*(const LwBatchItem *const *) b)->speech_result;

  if (first->mismatches != second->mismatches)
    return first->mismatches ? -1 : 1;

  return (first->confidence > second->confidence) - (first->confidence < second->confidence);
}

GPtrArray *
lw_batch_list_worst (const LwBatch *self)
{
  GPtrArray *recognized = g_ptr_array_new ();

  for (guint i = 0; i < self->items->len; i++)
    if (((const LwBatchItem *) self->items->pdata[i])->speech_result != NULL)
      g_ptr_array_add (recognized, self->items->pdata[i]);
  g_ptr_array_sort (recognized, compare_speech_results);

  return recognized;
}

static GPtrArray *
list_in_report_order (const LwBatch *self)
{
  GPtrArray *items = lw_batch_list_worst (self);

  for (guint i = 0; i < self->items->len; i++)
    if (((const LwBatchItem *) self->items->pdata[i])->speech_result == NULL)
      g_ptr_array_add (items, self->items->pdata[i]);

  return items;
}

/* @path is nullable. One that is not within @root has only its name. */
static void
put_path (LwJsonWriter *json, const char *name, const char *path, const char *root)
{
  g_autofree char *below = path != NULL ? lw_path_dup_below (path, root) : NULL;
  g_autofree char *shown = NULL;

  if (path != NULL)
    shown = below != NULL ? g_filename_display_name (below) : g_filename_display_basename (path);

  lw_json_put_string (json, name, shown);
}

/* @text is nullable. */
static void
put_message (LwJsonWriter *json, const char *name, const char *text, const char *const *roots)
{
  g_autofree char *shown = text != NULL ? lw_text_dup_without_folders (text, roots) : NULL;

  lw_json_put_string (json, name, shown);
}

static void
put_notes (LwJsonWriter *json, const LwNotes *notes, const char *const *roots)
{
  g_autoptr (LwNotes) shown = lw_notes_new ();

  for (guint i = 0; i < notes->len; i++)
    {
      const LwNote *note = lw_notes_get (notes, i);
      g_autofree char *text = lw_text_dup_without_folders (note->text, roots);

      lw_notes_add_for (shown, note->option, "%s", text);
    }

  lw_json_put_notes (json, "notes", shown);
}

static void
put_item (LwJsonWriter *json, const LwBatchItem *item, const char *folder)
{
  g_autofree char *whole_root = g_canonicalize_filename (item->root, NULL);
  g_autofree char *whole_folder = g_canonicalize_filename (folder, NULL);
  const char *const roots[] = { item->root, whole_root, folder, whole_folder, NULL };

  lw_json_begin_inline (json, NULL, '{');
  if (item->id != NULL)
    lw_json_put_string (json, "id", item->id);
  if (item->format != NULL)
    lw_json_put_string (json, "format", item->format->id);
  put_path (json, "input", item->input, item->root);
  put_path (json, "output", item->voice_outputs == NULL ? item->output : NULL, folder);
  if (item->voice_outputs != NULL)
    {
      lw_json_begin (json, "outputs", '[');
      for (guint i = 0; i < item->voice_outputs->len; i++)
        put_path (json, NULL, item->voice_outputs->pdata[i], folder);
      lw_json_end (json, ']');
    }
  lw_json_put_string (json, "status", state_ids[item->state]);
  put_message (json, "error", item->error, roots);
  if (item->is_sound)
    put_path (json, "transcript", item->companion, item->root);
  if (item->speech_result != NULL)
    lw_speech_result_put_members (item->speech_result, json);
  put_notes (json, item->notes, roots);
  lw_json_end (json, '}');
}

gboolean
lw_batch_write_report (const LwBatch *self, const char *path, GError **error)
{
  g_autoptr (LwOutput) output =
    lw_batch_check_report (self, path, error) ? lw_output_open (path, NULL, error) : NULL;
  g_autoptr (GPtrArray) items = list_in_report_order (self);
  LwJsonWriter json = { output != NULL ? lw_output_get_text (output) : NULL };

  if (output == NULL)
    return FALSE;

  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "format", self->format->id);
  for (LwBatchState state = 0; state < LW_N_BATCH_STATES; state++)
    lw_json_put_integer (&json, state_ids[state], lw_batch_count (self, state));
  if (self->notes->len > 0)
    put_notes (&json, self->notes, (const char *const[]){ NULL });

  lw_json_begin (&json, "files", '[');
  for (guint i = 0; i < items->len && lw_output_flush (output); i++)
    {
      const LwBatchItem *item = items->pdata[i];

      put_item (&json, item, item->folder != NULL ? item->folder : self->folder);
    }
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  return lw_output_commit (output, error);
}

LwNotes *
lw_batch_gather_notes (const LwBatch *self, guint limit)
{
  g_autoptr (GHashTable) said = g_hash_table_new (g_str_hash, g_str_equal);
  LwNotes *notes = lw_notes_new ();

  for (guint i = 0; i < self->items->len && notes->len < limit; i++)
    {
      const LwBatchItem *item = self->items->pdata[i];
      g_autofree char *name = lw_batch_item_dup_name (item);

      for (guint j = 0; j < item->notes->len && notes->len < limit; j++)
        if (g_hash_table_add (said, lw_notes_get (item->notes, j)->text))
          lw_notes_add (notes, "%s: %s", name, lw_notes_get (item->notes, j)->text);
    }

  return notes;
}
