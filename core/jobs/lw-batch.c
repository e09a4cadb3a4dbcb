#include <glib/gstdio.h>

#include "face/lw-character-file.h"
#include "face/lw-expression-stack.h"
#include "io/lw-path.h"
#include "jobs/lw-align-words.h"
#include "jobs/lw-batch-private.h"
#include "jobs/lw-export-inputs.h"
#include "jobs/lw-export-outputs.h"
#include "jobs/lw-export.h"
#include "jobs/lw-fingerprint.h"
#include "jobs/lw-given-mouths.h"
#include "jobs/lw-open.h"
#include "jobs/lw-recognize.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-cast.h"
#include "model/lw-parallel.h"
#include "model/lw-sort.h"

#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 8)

LwBatchItem *
lw_batch_item_new (const char *path, const char *root, LwBatchState state)
{
  LwBatchItem *self = g_new (LwBatchItem, 1);

  *self =
    (LwBatchItem){ g_strdup (path), g_strdup (root), .state = state, .notes = lw_notes_new () };
  return self;
}

void
lw_batch_item_free (LwBatchItem *self)
{
  g_free (self->input);
  g_free (self->root);
  g_free (self->output);
  g_free (self->error);
  g_ptr_array_unref (self->notes);
  g_free (self->companion);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_clear_pointer (&self->speech_result, lw_speech_result_free);
  g_free (self->id);
  g_free (self->folder);
  g_clear_pointer (&self->voice_outputs, g_ptr_array_unref);
  g_free (self);
}

char *
lw_batch_item_dup_name (const LwBatchItem *self)
{
  return self->id != NULL ? g_strdup (self->id) : g_filename_display_name (self->input);
}

LwBatch *
lw_batch_new (const LwFormat *format,
              const LwSettings *settings,
              const LwSettings *recipe,
              const LwSettings *speech,
              const char *folder)
{
  LwBatch *self = g_new (LwBatch, 1);

  *self = (LwBatch){
    .format = format,
    .settings = lw_settings_copy (settings),
    .recipe = lw_settings_copy (recipe),
    .speech = lw_settings_copy (speech),
    .folder = g_strdup (folder),
    .guarded = g_ptr_array_new_with_free_func (g_free),
    .inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .began = g_get_real_time (),
    .index = lw_folder_index_new (),
    .items = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_batch_item_free),
    .sounds = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_batch_item_free),
    .notes = lw_notes_new (),
  };
  g_mutex_init (&self->outputs_mutex);
  g_mutex_init (&self->character_mutex);

  return self;
}

void
lw_batch_free (LwBatch *self)
{
  lw_settings_free (self->settings);
  lw_settings_free (self->recipe);
  lw_settings_free (self->speech);
  g_free (self->folder);
  g_clear_pointer (&self->read_options, g_hash_table_unref);
  g_clear_pointer (&self->neutral, g_ptr_array_unref);
  g_free (self->neutral_path);
  g_clear_pointer (&self->expressions, g_ptr_array_unref);
  g_clear_pointer (&self->expression_paths, g_ptr_array_unref);
  g_clear_pointer (&self->mouths, g_ptr_array_unref);
  g_free (self->report);
  g_ptr_array_unref (self->guarded);
  if (self->free_data != NULL)
    self->free_data (self->data);
  g_mutex_clear (&self->outputs_mutex);
  g_hash_table_unref (self->inputs);
  g_hash_table_unref (self->outputs);
  g_mutex_clear (&self->character_mutex);
  g_clear_pointer (&self->character, lw_character_unref);
  lw_folder_index_free (self->index);
  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->sounds);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

LwSource *
lw_batch_read (const LwBatch *self, const char *path, GError **error)
{
  g_autoptr (GHashTable) options =
    lw_transcript_dup_read_options (self->read_options, self->speech);

  return lw_source_read (path, self->from, options, error);
}

int
lw_batch_count_timed_words (const LwBatch *self, const LwBatchItem *item)
{
  g_autoptr (GHashTable) options =
    lw_transcript_dup_read_options (self->read_options, self->speech);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwSource) source =
    item->is_sound ? NULL : lw_transcript_read_timed (item->input, options, &error);
  const LwTimedWord *words = source != NULL ? source->words->words : NULL;
  int count = 0;

  for (guint i = 0; words != NULL && i < source->words->transcript->words->len; i++)
    count += i == 0 || words[i].onset.start != words[i - 1].onset.start;

  return source != NULL || error != NULL ? count : -1;
}

void
lw_batch_item_refuse (LwBatchItem *item, char *cause)
{
  g_autofree char *owned = cause;

  if (item->state == LW_BATCH_WAITING)
    item->error = g_utf8_make_valid (owned, -1);
  item->state = LW_BATCH_FAILED;
}

GPtrArray *
lw_batch_list_shared_sources (const LwBatch *self)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  if (self->neutral_path != NULL)
    g_ptr_array_add (paths, g_strdup (self->neutral_path));
  for (guint i = 0; self->expression_paths != NULL && i < self->expression_paths->len; i++)
    g_ptr_array_add (paths, g_strdup (self->expression_paths->pdata[i]));

  return paths;
}

gboolean
lw_batch_item_is_project (const LwBatchItem *self)
{
  return lw_format_match_suffix (&lw_format_project, self->input) > 0;
}

gboolean
lw_batch_skip_item (LwBatch *self, LwBatchItem *item, const LwFingerprint *fingerprint)
{
  g_autoptr (GError) error = NULL;

  if (!self->skips_up_to_date || !lw_fingerprint_matches (fingerprint, &item->voice_outputs))
    return FALSE;

  if (lw_batch_claim_voice_outputs (self, item, &error))
    item->state = LW_BATCH_UP_TO_DATE;
  else
    lw_batch_item_refuse (item, g_strdup (error->message));

  return TRUE;
}

/* What shapes a document on its way in, besides its files. */
static char *
describe_reading (const LwBatch *self, gboolean each_voice, gboolean has_speech)
{
  g_autoptr (GList) names =
    self->read_options != NULL ? lw_list_sorted_keys (self->read_options) : NULL;
  GString *text = g_string_new (self->from != NULL ? self->from->id : "");
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (const GList *name = names; name != NULL; name = name->next)
    g_string_append_printf (text, "\n%s=%s", (const char *) name->data,
                            (const char *) g_hash_table_lookup (self->read_options, name->data));

  for (guint i = 0; self->expressions != NULL && i < self->expressions->len; i++)
    {
      const LwExpressionLayer *layer = self->expressions->pdata[i];

      g_string_append_printf (text, "\n%s:%s", layer->asset,
                              g_ascii_dtostr (number, sizeof number, layer->weight));
    }

  if (each_voice)
    g_string_append (text, "\neach-voice");
  if (has_speech)
    lw_fingerprint_describe_settings (self->speech, text);

  return g_string_free (text, FALSE);
}

void
lw_batch_apply_options (const LwBatch *self, LwDocument *document, LwNotes *notes)
{
  g_autoptr (GPtrArray) shared = lw_batch_list_shared_sources (self);

  for (guint i = 0; i < shared->len; i++)
    lw_document_add_file (document, shared->pdata[i], LW_FILE_SOURCE);

  lw_export_override_recipe (document, self->recipe);
  lw_document_overrule_cast (document, self->recipe);
  lw_given_mouths_apply (self->mouths, self->recipe, document);
  if (self->expressions != NULL)
    lw_expression_stack_join (document, self->expressions, notes);
  if (self->neutral != NULL)
    {
      g_clear_pointer (&document->neutral, g_ptr_array_unref);
      document->neutral = g_ptr_array_ref (self->neutral);
    }
}

/* The same, and returns the write settings. */
static LwSettings *
apply_options (const LwBatch *self, LwDocument *document, LwNotes *notes)
{
  lw_batch_apply_options (self, document, notes);

  return lw_export_merge_settings (document, self->format, self->settings);
}

/* Returns %NULL if there is none or it cannot be read, which the export then says. */
static LwCharacter *
dup_character (LwBatch *self, const LwExport *export, GCancellable *cancellable)
{
  const char *path =
    lw_settings_get (lw_document_get_settings_for (export->document, "character"), "character");
  LwCharacter *character;

  if (path == NULL || !lw_format_has_stage (export->format, LW_STAGE_CHARACTER))
    return NULL;

  g_mutex_lock (&self->character_mutex);
  if (self->character == NULL || !g_str_equal (self->character->path, path))
    {
      g_clear_pointer (&self->character, lw_character_unref);
      self->character = lw_character_load (path, NULL, cancellable, NULL);
    }
  character = self->character != NULL ? lw_character_ref (self->character) : NULL;
  g_mutex_unlock (&self->character_mutex);

  return character;
}

gboolean
lw_batch_write_item (
  LwBatch *self, LwBatchItem *item, LwExport export, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = lw_batch_item_dup_name (item);
  g_autoptr (LwCharacter) character = dup_character (self, &export, cancellable);

  export.each_voice = lw_batch_wants_each_voice (self, &export);
  if (lw_export_is_split (&export))
    item->voice_outputs = lw_export_list_outputs (&export);
  if (!lw_batch_claim_voice_outputs (self, item, error))
    return FALSE;

  export.character = character;
  if (lw_export (&export, NULL, item->notes, cancellable, error))
    return TRUE;

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

gboolean
lw_batch_wants_each_voice (const LwBatch *self, const LwExport *export)
{
  return self->each_voice
         || (!lw_settings_is_set (self->recipe, "voice")
             && lw_export_has_several_speakers (export->document, export->format));
}

/* Whoever sends another file, voice or format to the same folder wants it beside what is there. */
static char *
describe_request (const LwBatch *self, const LwBatchItem *item)
{
  g_autofree char *output = g_canonicalize_filename (item->output, NULL);
  g_autofree char *folder = g_path_get_dirname (output);
  g_autofree char *way = lw_path_dup_relative (item->input, folder);
  g_autofree char *reading = describe_reading (self, self->each_voice, TRUE);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s\n%s\n%s\n", way,
                   (item->format != NULL ? item->format : self->format)->id, reading);
  lw_fingerprint_describe_settings (self->recipe, text);
  lw_fingerprint_describe_settings (self->settings, text);

  return g_string_free (text, FALSE);
}

void
lw_batch_finish_item (LwBatch *self, LwBatchItem *item, const LwFingerprint *fingerprint)
{
  g_autofree char *request = describe_request (self, item);

  lw_batch_remove_superseded (self, item, fingerprint, request);
  lw_fingerprint_save (fingerprint, request, item->voice_outputs, self->began);
  item->state = LW_BATCH_WRITTEN;
}

static gboolean
has_timed_words (const LwInputs *inputs)
{
  return ((const LwSource *) inputs->sources->pdata[0])->words != NULL;
}

static LwInputs *
read_item (const LwBatch *self, const LwBatchItem *item, GError **error)
{
  const char *const paths[] = { item->input, item->companion, NULL };
  g_autoptr (LwInputs) inputs = lw_inputs_new ();

  inputs->index = self->index;
  for (const char *const *path = paths; *path != NULL; path++)
    {
      LwSource *source = lw_batch_read (self, *path, error);

      if (source == NULL)
        return NULL;

      g_ptr_array_add (inputs->sources, source);
    }

  return g_steal_pointer (&inputs);
}

static gboolean
write_track (
  LwBatch *self, LwBatchItem *item, LwInputs *inputs, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwSettings) settings = NULL;

  if (!lw_inputs_align_words (inputs, cancellable, error))
    return FALSE;

  for (guint i = 0; i < inputs->sources->len; i++)
    lw_notes_extend (item->notes, ((const LwSource *) inputs->sources->pdata[i])->notes, NULL);
  document = lw_inputs_combine (inputs, item->notes);
  settings = apply_options (self, document, item->notes);

  return lw_batch_write_item (
    self, item, (LwExport){ document, self->format, settings, item->output }, cancellable, error);
}

/* One item's part of its batch's n_thousandths. */
typedef struct
{
  int *total;
  int own;
} Share;

static void
set_share (double fraction, gpointer data)
{
  Share *share = data;
  int own = (int) (1000 * fraction);

  g_atomic_int_add (share->total, own - share->own);
  share->own = own;
}

static gboolean
write_recognized (LwBatch *self,
                  LwBatchItem *item,
                  const LwRecognizeRequest *request,
                  GCancellable *cancellable,
                  GError **error)
{
  g_auto (LwRecognition) recognition = { 0 };
  g_autoptr (LwSettings) settings = NULL;

  if (!lw_recognize (&recognition, request, item->notes, cancellable, error))
    return FALSE;

  settings = apply_options (self, recognition.document, item->notes);
  if (!lw_batch_write_item (
        self, item,
        (LwExport){ recognition.document, self->format, settings, item->output, recognition.sound },
        cancellable, error))
    return FALSE;

  item->speech_result = g_steal_pointer (&recognition.speech_result);
  return TRUE;
}

/* A track is read even if it turns out to be up to date, since only it knows its sound and links.
 */
static gboolean
convert_file (LwBatch *self, LwBatchItem *item, GCancellable *cancellable, GError **error)
{
  Share share = { &self->n_thousandths };
  const LwRecognizeRequest request = { item->input,        item->companion, self->speech,
                                       self->read_options, set_share,       &share };
  g_autoptr (LwInputs) inputs = item->is_sound ? NULL : read_item (self, item, error);
  g_autofree char *folder = g_path_get_dirname (item->output);
  g_autofree char *reading = NULL;
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwSettings) settings = NULL;
  g_autoptr (LwFingerprint) fingerprint = NULL;
  LwExport export;
  gboolean is_written;

  if (!item->is_sound && inputs == NULL)
    return FALSE;

  document = item->is_sound ? lw_recognize_new_document (&request) : lw_inputs_join (inputs, NULL);
  settings = apply_options (self, document, NULL);
  export = (LwExport){ document, self->format, settings, item->output };
  export.each_voice = lw_batch_wants_each_voice (self, &export);
  reading = describe_reading (self, export.each_voice, item->is_sound || has_timed_words (inputs));
  item->inputs = lw_export_list_inputs (&export);

  /* If this fails, so does the export, with the cause. */
  g_mkdir_with_parents (folder, 0777);
  fingerprint = lw_fingerprint_new (&export, reading);
  if (lw_batch_skip_item (self, item, fingerprint))
    {
      g_ptr_array_set_size (item->notes, 0);
      return TRUE;
    }

  is_written = item->is_sound ? write_recognized (self, item, &request, cancellable, error)
                              : write_track (self, item, inputs, cancellable, error);
  set_share (0, &share);
  if (!is_written)
    return FALSE;

  lw_batch_finish_item (self, item, fingerprint);
  return TRUE;
}

typedef struct
{
  LwBatch *batch;
  GCancellable *cancellable;
  GAsyncQueue *finished; /* a token from each worker that has run out of items */
  guint next;            /* atomic */
} Run;

static void
settle (const Run *run, LwBatchItem *item)
{
  LwBatchConvert convert = run->batch->convert != NULL ? run->batch->convert : convert_file;
  g_autoptr (GError) error = NULL;

  if (item->state == LW_BATCH_WAITING && !convert (run->batch, item, run->cancellable, &error)
      && error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lw_batch_item_refuse (item, g_strdup (error->message));
}

static gpointer
work (gpointer data)
{
  Run *run = data;
  guint index;

  /* The cores are shared out by files. */
  lw_parallel_set_max_threads (1);

  while (!g_cancellable_is_cancelled (run->cancellable)
         && (index = g_atomic_int_add (&run->next, 1)) < run->batch->items->len)
    {
      settle (run, run->batch->items->pdata[index]);
      g_atomic_int_inc (&run->batch->n_settled);
    }

  g_async_queue_push (run->finished, run);
  return NULL;
}

void
lw_batch_run (LwBatch *self, GCancellable *cancellable, LwBatchProgress progress, gpointer data)
{
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  guint n_workers =
    MIN (self->n_jobs > 0 ? self->n_jobs : g_get_num_processors (), self->items->len);
  g_autofree GThread **workers = g_new (GThread *, n_workers);
  Run run = { self, cancellable, finished };

  lw_batch_refuse_clashes (self, cancellable);
  for (guint i = 0; i < n_workers; i++)
    workers[i] = g_thread_new ("batch", work, &run);

  for (guint n_finished = 0; n_finished < n_workers;)
    {
      n_finished += g_async_queue_timeout_pop (finished, PROGRESS_INTERVAL) != NULL;
      if (progress != NULL)
        progress (self, data);
    }

  for (guint i = 0; i < n_workers; i++)
    g_thread_join (workers[i]);
}
