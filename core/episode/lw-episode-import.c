/* Merges the lines that a reading finds with those that the episode has. */

#include "episode/lw-episode-import-private.h"

#include <math.h>

#include "audio/lw-decode.h"
#include "episode/lw-sound-index.h"
#include "io/lw-path.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-string.h"

/* Finding the length of a compressed sound means setting up its decoder, which takes about half a
 * millisecond. Past this many, a line's length waits for its analysis. */
#define MAX_COSTLY_PROBES 400

void
lw_import_init (LwImport *self, const LwEpisode *old, LwNotes *notes, GCancellable *cancellable)
{
  *self = (LwImport){ old,
                      lw_episode_copy (old),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      lw_folder_index_new (),
                      notes,
                      cancellable };
  g_ptr_array_set_size (self->episode->unlisted_sounds, 0);
  g_ptr_array_set_size (self->episode->repeated_ids, 0);

  for (guint i = 0; i < old->lines->len; i++)
    g_hash_table_insert (self->places, lw_episode_dup_key (lw_episode_get_line (old, i)->id),
                         GUINT_TO_POINTER (i));
}

void
lw_import_clear (LwImport *self)
{
  g_clear_pointer (&self->episode, lw_episode_unref);
  g_hash_table_unref (self->places);
  g_hash_table_unref (self->seen);
  lw_folder_index_free (self->transcripts);
}

int
lw_import_find_old (const LwImport *self, const char *id)
{
  g_autofree char *key = lw_episode_dup_key (id);
  gpointer place;

  return g_hash_table_lookup_extended (self->places, key, NULL, &place) ? GPOINTER_TO_INT (place)
                                                                        : -1;
}

const LwEpisodeLine *
lw_import_get_old (const LwImport *self, int index)
{
  return index >= 0 ? lw_episode_get_line (self->old, index) : NULL;
}

gboolean
lw_import_claim_id (LwImport *self, const char *id)
{
  if (g_hash_table_add (self->seen, lw_episode_dup_key (id)))
    return TRUE;

  g_ptr_array_add (self->episode->repeated_ids, g_strdup (id));
  return FALSE;
}

void
lw_import_read_transcript (const LwImport *self, LwEpisodeLine *line)
{
  g_autofree char *path =
    line->sound != NULL ? lw_transcript_find_in (self->transcripts, line->sound) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text =
    path != NULL ? lw_transcript_load (path, self->episode->encoding, NULL, &error) : NULL;

  if (error != NULL)
    lw_notes_add (self->notes, "%s", error->message);
  if (text != NULL)
    lw_set_string (&line->text, *g_strstrip (text) != '\0' ? text : NULL);
}

static void
adopt_project (LwEpisodeLine *line)
{
  g_autofree char *stem = lw_sound_dup_stem (line->sound);
  g_autofree char *project = g_strconcat (stem, lw_format_project.suffixes[0], NULL);

  if (g_file_test (project, G_FILE_TEST_IS_REGULAR))
    {
      line->project = g_steal_pointer (&project);
      line->status = LW_LINE_FIXED;
    }
}

static gboolean
may_probe (LwImport *self, const char *sound)
{
  return lw_path_has_suffix (sound, ".wav") || self->n_costly_probes++ < MAX_COSTLY_PROBES;
}

/* A text that was changed by hand stays until the one that it replaced changes too. */
static void
keep_own_text (LwEpisodeLine *line, const LwEpisodeLine *old)
{
  if (g_strcmp0 (line->text != NULL ? line->text : "", old->imported_text) == 0)
    lw_set_string (&line->text, old->text);
  else if (g_strcmp0 (line->text, old->text) != 0)
    g_clear_pointer (&line->imported_text, g_free);
}

LwEpisodeLine *
lw_import_settle_line (LwImport *self, LwEpisodeLine *line, const LwEpisodeLine *old)
{
  gboolean has_new_sound = old == NULL || g_strcmp0 (line->sound, old->sound) != 0;
  double duration;

  if (old != NULL)
    keep_own_text (line, old);
  if (has_new_sound || g_strcmp0 (line->text, old->text) != 0
      || g_strcmp0 (line->language, old->language) != 0)
    {
      line->status = LW_LINE_WAITING;
      g_clear_pointer (&line->error, g_free);
    }

  if (line->sound != NULL && line->project == NULL && line->analysed_from == NULL)
    adopt_project (line);
  if (lw_episode_line_check_sound (line) && has_new_sound && may_probe (self, line->sound)
      && lw_sound_probe (line->sound, FALSE, &duration, NULL))
    line->duration = round (CLAMP (duration, 0, LW_MAX_SECONDS) * 1000) / 1000;

  if (old == NULL || !lw_episode_line_equal (line, old))
    return line;

  lw_episode_line_unref (line);
  return lw_episode_line_ref (old);
}

static void
note_findings (const LwEpisode *episode, LwNotes *notes)
{
  g_auto (LwNameList) missing = { 0 };
  g_auto (LwNameList) unlisted = { 0 };
  g_auto (LwNameList) repeated = { 0 };

  for (guint i = 0; i < episode->lines->len; i++)
    if (lw_episode_get_line (episode, i)->status == LW_LINE_MISSING)
      lw_name_list_add (&missing, lw_episode_get_line (episode, i)->id);
  for (guint i = 0; i < episode->repeated_ids->len; i++)
    lw_name_list_add (&repeated, episode->repeated_ids->pdata[i]);
  for (guint i = 0; i < episode->unlisted_sounds->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (episode->unlisted_sounds->pdata[i]);

      lw_name_list_add (&unlisted, name);
    }

  if (missing.count > 0)
    lw_notes_add (notes, _ ("the sounds of these lines are missing: %s"),
                  lw_name_list_finish (&missing));
  if (unlisted.count > 0)
    lw_notes_add (notes, _ ("these sounds have no row: %s"), lw_name_list_finish (&unlisted));
  if (repeated.count > 0)
    lw_notes_add (notes, _ ("these ids are repeated, and only the first of each is used: %s"),
                  lw_name_list_finish (&repeated));
}

gboolean
lw_import_check_count (guint n_lines, GError **error)
{
  return n_lines <= LW_MAX_EPISODE_LINES
         || lw_fail (error, LW_ERROR_LIMIT, _ ("the episode would pass the limit of %d lines"),
                     LW_MAX_EPISODE_LINES);
}

LwEpisode *
lw_import_finish (LwImport *self, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error)
      || !lw_import_check_count (self->episode->lines->len, error))
    return NULL;

  note_findings (self->episode, self->notes);
  return g_steal_pointer (&self->episode);
}
