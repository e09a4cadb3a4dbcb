/* Lines from sounds and the transcripts beside them. */

#include "audio/lw-decode.h"
#include "episode/lw-episode-import-private.h"
#include "episode/lw-sound-index.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

/* The deepest folder that is, or holds, each of the folders and sounds among @paths. */
static char *
dup_common_folder (const char *const *paths)
{
  g_autoptr (GFile) common = NULL;

  for (; *paths != NULL; paths++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*paths);
      gboolean is_folder = g_file_test (*paths, G_FILE_TEST_IS_DIR);

      if (!is_folder && !lw_sound_is_likely (*paths))
        continue;
      if (common == NULL)
        common = is_folder ? g_object_ref (file) : g_file_get_parent (file);

      while (!g_file_equal (file, common) && !g_file_has_prefix (file, common))
        {
          g_autoptr (GFile) child = common;

          common = g_file_get_parent (child);
        }
    }

  return common != NULL ? g_file_get_path (common) : NULL;
}

static char *
dup_id_of_sound (const char *sound, const char *root)
{
  g_autofree char *below = lw_path_dup_below (sound, root);
  g_autofree char *stem = lw_sound_dup_stem (below);

  return g_filename_display_name (stem);
}

static void
merge_sound (LwImport *self, const char *id, const char *sound)
{
  int index = lw_import_find_old (self, id);
  const LwEpisodeLine *old = lw_import_get_old (self, index);
  LwEpisodeLine *line = old != NULL ? lw_episode_line_copy (old) : lw_episode_line_new (id);

  lw_set_string (&line->sound, sound);
  if (self->old->sheet == NULL || line->text == NULL)
    lw_import_read_transcript (self, line);

  if (old != NULL)
    lw_episode_set_line (self->episode, index, lw_import_settle_line (self, line, old));
  else
    g_ptr_array_add (self->episode->lines, lw_import_settle_line (self, line, NULL));
}

LwEpisode *
lw_episode_add_sounds (const LwEpisode *self,
                       const char *const *paths,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GPtrArray) sounds = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *root = dup_common_folder (paths);
  g_auto (LwImport) import;

  lw_import_init (&import, self, notes, cancellable);
  for (; *paths != NULL; paths++)
    lw_list_sounds (*paths, G_MAXUINT, sounds, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !lw_import_check_count (sounds->len, error))
    return NULL;
  if (sounds->len == 0)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED, _ ("no sounds were found"));
      return NULL;
    }

  /* A sound that a line has already is that line's, whatever its name. */
  for (guint i = 0; i < self->lines->len; i++)
    if (lw_episode_get_line (self, i)->sound != NULL)
      g_hash_table_insert (ids, lw_episode_get_line (self, i)->sound,
                           lw_episode_get_line (self, i)->id);

  for (guint i = 0; i < sounds->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *known = g_hash_table_lookup (ids, sounds->pdata[i]);
      g_autofree char *id =
        known != NULL ? g_strdup (known) : dup_id_of_sound (sounds->pdata[i], root);

      if (lw_import_claim_id (&import, id))
        merge_sound (&import, id, sounds->pdata[i]);
    }

  return lw_import_finish (&import, error);
}

LwEpisode *
lw_import_read_transcripts_again (const LwEpisode *self,
                                  LwNotes *notes,
                                  GCancellable *cancellable,
                                  GError **error)
{
  g_auto (LwImport) import;

  lw_import_init (&import, self, notes, cancellable);
  for (guint i = 0; i < self->lines->len && !g_cancellable_is_cancelled (cancellable); i++)
    merge_sound (&import, lw_episode_get_line (self, i)->id, lw_episode_get_line (self, i)->sound);

  return lw_import_finish (&import, error);
}
