#include "episode/lw-episode-export.h"

#include "episode/lw-episode-character.h"
#include "episode/lw-episode-speakers.h"
#include "episode/lw-line-digest.h"
#include "episode/lw-line-document.h"
#include "episode/lw-line-expression.h"
#include "jobs/lw-batch-private.h"
#include "jobs/lw-export-inputs.h"
#include "jobs/lw-fingerprint.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"
#include "render/lw-speaker-colors.h"

/* What the items of one line share, so that it is loaded only once for all targets. */
typedef struct
{
  GMutex mutex;
  LwDocument *document; /* the one handed in, until it is loaded; nullable */
  gboolean is_loaded;
  GError *error;
} Slot;

typedef struct
{
  LwEpisode *episode;
  const LwExpressionLibrary *library;
  LwExpressionLibrary *own_library;
  Slot *slots;        /* one for each line */
  GHashTable *places; /* from an item to its index, which counts through each target in turn */
  char *speakers;     /* see lw_speaker_colors_set() */
} Exporter;

/* One item. */
typedef struct
{
  Exporter *exporter;
  LwBatch *batch;
  LwBatchItem *item;
  const LwEpisodeLine *line;
  const LwEpisodeTarget *target;
  Slot *slot;
} Job;

static void
exporter_free (gpointer data)
{
  Exporter *self = data;

  for (guint i = 0; i < self->episode->lines->len; i++)
    {
      g_mutex_clear (&self->slots[i].mutex);
      g_clear_pointer (&self->slots[i].document, lw_document_unref);
      g_clear_error (&self->slots[i].error);
    }

  g_free (self->slots);
  g_free (self->speakers);
  lw_episode_unref (self->episode);
  g_clear_pointer (&self->own_library, lw_expression_library_free);
  g_hash_table_unref (self->places);
  g_free (self);
}

static LwLineRequest
make_request (const Job *self, const LwDocument *document)
{
  return (LwLineRequest){ self->exporter->episode, self->line, document, self->exporter->library,
                          .read_options = self->batch->read_options };
}

/* Cues that nobody has touched are told by what they were analysed from, wherever they are now, so
 * that the question can be answered before any analysis. */
static char *
describe_analysed (const Job *self, const char *sources)
{
  GHashTable *options = self->batch->read_options;

  return g_strjoin (" ", sources, options != NULL ? g_hash_table_lookup (options, "fps") : NULL,
                    NULL);
}

static char *
describe_cues (const Job *self, const LwDocument *document)
{
  const char *sources = lw_document_get_kept (document, LW_KEPT_ANALYSED_FROM);

  return sources != NULL && !lw_line_document_is_fixed (document)
           ? describe_analysed (self, sources)
           : lw_digest_content (document);
}

/* Leaves only those who speak in the cast of @document, so that one member's new look does not
 * outdate every line. */
static void
describe_speakers (LwDocument *document, GString *text)
{
  g_autoptr (GPtrArray) cast = lw_cast_new ();

  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];
      const LwCastMember *member = lw_cast_find (document->cast, voice->name);

      g_string_append_printf (text, "\n%s\n", voice->name);
      if (lw_speaker_colors_get (document, i) != i)
        g_string_append_printf (text, "%u\n", lw_speaker_colors_get (document, i));
      if (member == NULL)
        continue;

      lw_fingerprint_describe_settings (member->settings, text);
      g_ptr_array_add (cast, lw_cast_member_ref (member));
    }

  lw_document_set_cast (document, cast);
}

static void
color_speakers (const Job *self, LwDocument *document)
{
  if (self->target->format->group == LW_FORMAT_PICTURES)
    lw_speaker_colors_set (document, self->exporter->speakers);
}

/* @cues stands for the files that @line_document came from. */
static LwFingerprint *
take_fingerprint (const Job *self,
                  const LwDocument *line_document,
                  const char *cues,
                  gboolean each_voice)
{
  g_autoptr (LwDocument) document = lw_document_copy (line_document);
  g_autoptr (GString) extra = g_string_new (cues);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_array_set_size (document->files, 0);
  lw_batch_apply_options (self->batch, document, NULL);
  if (!lw_episode_lend_character (self->target->format, self->target->settings, document, NULL,
                                  NULL))
    g_string_append (extra, "\nuncast");
  g_string_append (extra, each_voice ? "\neach-voice" : "");
  color_speakers (self, document);
  describe_speakers (document, extra);
  for (gsize i = 0; i < G_N_ELEMENTS (document->expression.of); i++)
    g_string_append_printf (extra, "\n%s",
                            g_ascii_dtostr (number, sizeof number, document->expression.of[i]));

  return lw_fingerprint_new (&(LwExport){ document, self->target->format, self->target->settings,
                                          self->item->output, .each_voice = each_voice },
                             extra->str);
}

/* It supposes one voice. A line that turns out to have others is asked about again. */
static gboolean
is_up_to_date_unanalysed (const Job *self)
{
  g_autofree char *sources = g_file_test (self->item->output, G_FILE_TEST_EXISTS)
                               ? lw_line_digest_sources (self->exporter->episode, self->line, NULL)
                               : NULL;
  g_autoptr (LwDocument) blank = lw_document_new ();
  const LwLineRequest request = make_request (self, blank);
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwFingerprint) fingerprint = NULL;
  g_autofree char *cues = NULL;

  if (sources == NULL)
    return FALSE;

  lw_document_add_voice (blank, lw_voice_new (LW_FIRST_VOICE_NAME, "X"));
  document = lw_line_apply_settings (&request, NULL);
  cues = describe_analysed (self, sources);
  fingerprint = take_fingerprint (self, document, cues, FALSE);

  return lw_fingerprint_matches (fingerprint, NULL);
}

static gboolean
needs_analysis (const Job *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->slot->mutex);

  return self->slot->document == NULL && self->line->project == NULL;
}

/* Only the item that loads the line gets its notes and the rest of @result. */
static LwDocument *
dup_document (const Job *self, LwLineResult *result, GCancellable *cancellable, GError **error)
{
  Slot *slot = self->slot;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&slot->mutex);

  if (!slot->is_loaded)
    {
      g_autoptr (LwDocument) given = g_steal_pointer (&slot->document);
      const LwLineRequest request = make_request (self, given);

      lw_line_load (result, &request, self->item->notes, cancellable, &slot->error);
      g_prefix_error (&slot->error, "%s: ", self->line->id);
      slot->document = g_steal_pointer (&result->document);
      slot->is_loaded = TRUE;
    }

  if (slot->error != NULL)
    {
      g_propagate_error (error, g_error_copy (slot->error));
      return NULL;
    }

  return self->exporter->episode->targets->len > 1 ? lw_document_ref (slot->document)
                                                   : g_steal_pointer (&slot->document);
}

static gboolean
write_line (const Job *self,
            const LwDocument *line_document,
            const LwSound *sound,
            GCancellable *cancellable,
            GError **error)
{
  LwBatchItem *item = self->item;
  g_autoptr (LwDocument) document = lw_document_copy (line_document);
  LwExport export = { document, self->target->format, self->target->settings, item->output, sound };
  g_autofree char *cues = describe_cues (self, line_document);
  g_autofree char *folder = g_path_get_dirname (item->output);
  g_autoptr (LwFingerprint) fingerprint = NULL;

  lw_batch_apply_options (self->batch, document, item->notes);
  if (!lw_episode_lend_character (self->target->format, self->target->settings, document,
                                  item->notes, error))
    {
      g_prefix_error (error, "%s: ", self->line->id);
      return FALSE;
    }

  color_speakers (self, document);
  export.each_voice = lw_batch_wants_each_voice (self->batch, &export);
  item->inputs = lw_export_list_inputs (&export);

  /* If this fails, so does the export, with the cause. */
  g_mkdir_with_parents (folder, 0777);
  fingerprint = take_fingerprint (self, line_document, cues, export.each_voice);
  if (lw_batch_skip_item (self->batch, item, fingerprint))
    return TRUE;

  if (!lw_batch_write_item (self->batch, item, export, cancellable, error))
    return FALSE;

  lw_batch_finish_item (self->batch, item, fingerprint);
  return TRUE;
}

static gboolean
convert_line (LwBatch *batch, LwBatchItem *item, GCancellable *cancellable, GError **error)
{
  Exporter *exporter = batch->data;
  const LwEpisode *episode = exporter->episode;
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (exporter->places, item));
  guint index = place % episode->lines->len;
  const Job job = { exporter,
                    batch,
                    item,
                    lw_episode_get_line (episode, index),
                    episode->targets->pdata[place / episode->lines->len],
                    &exporter->slots[index] };
  g_auto (LwLineResult) result = { 0 };
  g_autoptr (LwDocument) document = NULL;

  if (batch->skips_up_to_date && !batch->each_voice && needs_analysis (&job)
      && is_up_to_date_unanalysed (&job))
    {
      item->state = LW_BATCH_UP_TO_DATE;
      return TRUE;
    }

  document = dup_document (&job, &result, cancellable, error);
  if (document == NULL || !write_line (&job, document, result.sound, cancellable, error))
    return FALSE;

  item->speech_result = g_steal_pointer (&result.speech_result);
  return TRUE;
}

/* The folder from which a report names @path. */
static char *
dup_root (const LwEpisode *episode, const char *path)
{
  return g_path_get_dirname (episode->sheet != NULL ? episode->sheet : path);
}

static void
add_item (LwBatch *batch, const LwEpisodeLine *line, const LwEpisodeTarget *target)
{
  Exporter *exporter = batch->data;
  g_autofree char *stem = lw_episode_dup_file_stem (line->id);
  g_autofree char *name =
    g_strconcat (stem, lw_format_get_suffix (target->format, target->settings), NULL);
  const char *input = line->sound != NULL ? line->sound : stem;
  g_autofree char *root = dup_root (exporter->episode, input);
  LwBatchItem *item = lw_batch_item_new (input, root, LW_BATCH_WAITING);

  item->id = g_strdup (line->id);
  item->format = target->format;
  item->folder = g_strdup (target->folder);
  item->output = g_build_filename (target->folder, name, NULL);
  item->companion = g_strdup (line->project);

  g_hash_table_insert (exporter->places, item, GUINT_TO_POINTER (batch->items->len));
  g_ptr_array_add (batch->items, item);
}

static void
list_guarded (const LwEpisode *episode, GPtrArray *paths)
{
  if (episode->sheet != NULL)
    g_ptr_array_add (paths, g_strdup (episode->sheet));
  lw_settings_list_files (episode->recipe, paths);
  lw_settings_list_files (episode->speech, paths);
  lw_cast_list_files (episode->cast, paths);

  for (guint i = 0; i < episode->targets->len; i++)
    lw_settings_list_files (((const LwEpisodeTarget *) episode->targets->pdata[i])->settings,
                            paths);
  for (guint i = 0; i < episode->lines->len; i++)
    if (lw_episode_get_line (episode, i)->overrides != NULL)
      lw_settings_list_files (lw_episode_get_line (episode, i)->overrides, paths);
}

static Exporter *
exporter_new (const LwEpisode *episode, GHashTable *documents, const LwExpressionLibrary *library)
{
  Exporter *self = g_new (Exporter, 1);

  *self = (Exporter){
    .episode = lw_episode_ref (episode),
    .library = library,
    .slots = g_new0 (Slot, episode->lines->len),
    .places = g_hash_table_new (NULL, NULL),
    .speakers = lw_episode_dup_speakers (episode),
  };

  for (guint i = 0; i < episode->lines->len; i++)
    {
      const LwEpisodeLine *line = lw_episode_get_line (episode, i);
      const LwDocument *document =
        documents != NULL ? g_hash_table_lookup (documents, line->id) : NULL;

      g_mutex_init (&self->slots[i].mutex);
      self->slots[i].document = document != NULL ? lw_document_ref (document) : NULL;
      if (line->expression != NULL && self->library == NULL)
        self->library = self->own_library = lw_episode_load_library (episode);
    }

  return self;
}

LwBatch *
lw_episode_new_batch (const LwEpisode *self,
                      GHashTable *documents,
                      const LwExpressionLibrary *library)
{
  g_autoptr (LwSettings) no_overrides = lw_recipe_new ();
  const LwEpisodeTarget *first;
  LwBatch *batch;

  g_return_val_if_fail (self->targets->len > 0, NULL);

  first = self->targets->pdata[0];
  batch = lw_batch_new (first->format, first->settings, no_overrides, self->speech, first->folder);
  batch->skips_up_to_date = TRUE;
  batch->convert = convert_line;
  batch->data = exporter_new (self, documents, library);
  batch->free_data = exporter_free;
  list_guarded (self, batch->guarded);

  /* Target by target, so that workers seldom wait for the same line. */
  for (guint target = 0; target < self->targets->len; target++)
    for (guint i = 0; i < self->lines->len; i++)
      add_item (batch, lw_episode_get_line (self, i), self->targets->pdata[target]);

  return batch;
}

void
lw_episode_add_findings (const LwEpisode *self, LwBatch *batch)
{
  for (guint i = 0; i < self->repeated_ids->len; i++)
    {
      const char *id = self->repeated_ids->pdata[i];
      g_autofree char *root = dup_root (self, id);
      LwBatchItem *item =
        lw_batch_item_new (self->sheet != NULL ? self->sheet : id, root, LW_BATCH_FAILED);

      item->id = g_strdup (id);
      item->error = g_strdup_printf (_ ("%s: an earlier line has this id"), id);
      g_ptr_array_add (batch->items, item);
    }

  for (guint i = 0; i < self->unlisted_sounds->len; i++)
    {
      const char *sound = self->unlisted_sounds->pdata[i];
      g_autofree char *root = dup_root (self, sound);

      g_ptr_array_add (batch->items, lw_batch_item_new (sound, root, LW_BATCH_PASSED_OVER));
    }
}
