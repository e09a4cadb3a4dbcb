/* Which of a batch's sounds are recognised. */

#include "audio/lw-decode.h"
#include "io/lw-path.h"
#include "jobs/lw-batch-private.h"
#include "jobs/lw-find-sound.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"

static const LwChoice sound_choices[] = {
  { "auto", N_ ("Automatic") },
  { "recognize", N_ ("Recognise") },
  { "ignore", N_ ("Ignore") },
  { 0 },
};

static const LwOption sound_options[] = {
  { "sounds", N_ ("Sounds with no track"),
    N_ ("Automatic recognises them only if the tracks are all projects"), LW_OPTION_CHOICE, "auto",
    .choices = sound_choices },
  { 0 },
};

LwSettings *
lw_batch_new_speech_settings (void)
{
  LwSettings *settings = lw_settings_new (sound_options);

  lw_settings_declare (settings, lw_speech_options);
  return settings;
}

/* Equal for take.wav and take.mov, which are one recording. */
static char *
dup_recording (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *identity = lw_path_dup_identity (folder);
  g_autofree char *stem = lw_path_dup_stem (path);

  return g_strconcat (identity, "/", stem, NULL);
}

static char *
find_named_sound (const LwBatch *self, const char *path)
{
  g_autoptr (LwSource) source = lw_batch_read (self, path, NULL);

  if (source == NULL)
    return NULL;

  return source->document->sound_path != NULL
           ? g_strdup (source->document->sound_path)
           : lw_find_sound_in (self->index, path, source->document->sound_name);
}

/* The recordings that belong to tracks. Only @reads_tracks finds those of another name. */
static GHashTable *
find_claimed (const LwBatch *self, gboolean reads_tracks, GCancellable *cancellable)
{
  GHashTable *claimed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->items->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LwBatchItem *item = self->items->pdata[i];
      g_autofree char *beside = NULL;
      g_autofree char *named = NULL;

      if (item->state == LW_BATCH_PASSED_OVER)
        continue;

      beside = lw_find_sound_in (self->index, item->input, NULL);
      named = reads_tracks ? find_named_sound (self, item->input) : NULL;
      if (beside != NULL)
        g_hash_table_add (claimed, dup_recording (beside));
      if (named != NULL)
        g_hash_table_add (claimed, dup_recording (named));
    }

  return claimed;
}

static void
note_left (LwBatch *self, const GPtrArray *sounds)
{
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < sounds->len; i++)
    {
      g_autofree char *name =
        g_filename_display_basename (((const LwBatchItem *) sounds->pdata[i])->input);

      lw_name_list_add (&names, name);
    }

  if (names.count > 0)
    lw_notes_add_for (
      self->notes, "sounds",
      _ (
        "these sounds have no track of their name, and among tracks are recognised only on request: %s"),
      lw_name_list_finish (&names));
}

static void
prefer_sound (const LwBatchItem *better, LwBatchItem *worse)
{
  g_autofree char *name = g_filename_display_basename (better->input);

  worse->state = LW_BATCH_PASSED_OVER;
  lw_notes_add (worse->notes, _ ("%s is recognised in its place"), name);
  g_clear_pointer (&worse->output, g_free);
}

static void
keep_best_of_each_recording (const GPtrArray *sounds)
{
  g_autoptr (GHashTable) best = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sounds->len; i++)
    {
      LwBatchItem *item = sounds->pdata[i];
      g_autofree char *recording = dup_recording (item->input);
      LwBatchItem *other = g_hash_table_lookup (best, recording);

      if (other != NULL
          && lw_sound_rank_suffix (other->input) <= lw_sound_rank_suffix (item->input))
        {
          prefer_sound (other, item);
          continue;
        }

      if (other != NULL)
        prefer_sound (item, other);
      g_hash_table_insert (best, g_steal_pointer (&recording), item);
    }
}

/* The files that are about to be read are no longer passed over. */
static void
drop_passed_over (LwBatch *self, GHashTable *identities)
{
  gsize n_items;
  g_autofree LwBatchItem **items = (LwBatchItem **) g_ptr_array_steal (self->items, &n_items);

  for (gsize i = 0; i < n_items; i++)
    {
      g_autofree char *identity = lw_path_dup_identity (items[i]->input);

      if (items[i]->state == LW_BATCH_PASSED_OVER && g_hash_table_contains (identities, identity))
        lw_batch_item_free (items[i]);
      else
        g_ptr_array_add (self->items, items[i]);
    }
}

/* Takes @sounds. */
static void
admit (LwBatch *self, GPtrArray *sounds)
{
  g_autoptr (GHashTable) read = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  keep_best_of_each_recording (sounds);
  for (guint i = 0; i < sounds->len; i++)
    {
      LwBatchItem *item = sounds->pdata[i];

      item->is_sound = TRUE;
      item->companion = lw_transcript_find_in (self->index, item->input);
      g_hash_table_add (read, lw_path_dup_identity (item->input));
      if (item->companion != NULL)
        g_hash_table_add (read, lw_path_dup_identity (item->companion));
    }

  drop_passed_over (self, read);
  g_ptr_array_extend_and_steal (self->items, sounds);
}

/* Timed words are transcripts, and a project is a line that was fixed, so neither counts. Nor
 * does a stray table that cannot be read, which must not hold up the sounds. */
static gboolean
has_tracks (const LwBatch *self, GCancellable *cancellable)
{
  for (guint i = 0; i < self->items->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LwBatchItem *item = self->items->pdata[i];
      g_autoptr (LwSource) source = NULL;

      if (item->state == LW_BATCH_PASSED_OVER || lw_batch_item_is_project (item)
          || lw_batch_count_timed_words (self, item) >= 0)
        continue;

      source = lw_batch_read (self, item->input, NULL);
      if (source != NULL)
        return TRUE;
    }

  return FALSE;
}

static void
drop_claimed (LwBatch *self, gboolean reads_tracks, GCancellable *cancellable)
{
  g_autoptr (GHashTable) claimed = find_claimed (self, reads_tracks, cancellable);
  gsize n_sounds;
  g_autofree LwBatchItem **sounds = (LwBatchItem **) g_ptr_array_steal (self->sounds, &n_sounds);

  for (gsize i = 0; i < n_sounds; i++)
    {
      g_autofree char *recording = dup_recording (sounds[i]->input);

      if (g_hash_table_contains (claimed, recording))
        lw_batch_item_free (sounds[i]);
      else
        g_ptr_array_add (self->sounds, sounds[i]);
    }
}

void
lw_batch_end_inputs (LwBatch *self, GCancellable *cancellable)
{
  if (self->sounds->len == 0 || lw_settings_equals (self->speech, "sounds", "ignore"))
    return;

  /* Names settle most batches, with no track read. */
  drop_claimed (self, FALSE, cancellable);
  if (self->sounds->len > 0
      && (lw_settings_equals (self->speech, "sounds", "recognize")
          || !has_tracks (self, cancellable)))
    {
      drop_claimed (self, TRUE, cancellable);
      admit (self, g_steal_pointer (&self->sounds));
      self->sounds = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_batch_item_free);
    }

  note_left (self, self->sounds);
  g_ptr_array_set_size (self->sounds, 0);
}
