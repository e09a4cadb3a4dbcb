#include "cli/lw-cli-episode.h"

#include "audio/lw-decode.h"
#include "audio/speech/lw-speech.h"
#include "cli/lw-cli.h"
#include "episode/lw-episode-file.h"
#include "episode/lw-episode-import.h"
#include "model/lw-i18n.h"

const char *
lw_cli_find_episode (const LwFlags *flags)
{
  for (char **path = flags->files; path != NULL && *path != NULL; path++)
    if (lw_episode_is_likely (*path))
      return *path;

  return NULL;
}

/* Lays the pairs of @text over @columns, which then borrows from the table that is returned. */
static GHashTable *
choose_columns (const char *text, const char **columns, GError **error)
{
  g_autoptr (GHashTable) pairs = lw_option_split_pairs (text != NULL ? text : "");
  guint n_known = 0;

  for (LwColumn column = 0; pairs != NULL && column < LW_N_COLUMNS; column++)
    {
      const char *heading = g_hash_table_lookup (pairs, lw_column_ids[column]);

      n_known += heading != NULL;
      if (heading != NULL)
        columns[column] = g_str_equal (heading, "-") ? "" : heading;
    }

  if (pairs != NULL && n_known == g_hash_table_size (pairs))
    return g_steal_pointer (&pairs);

  g_set_error (
    error, LW_ERROR, LW_ERROR_USAGE,
    _ ("columns takes NAME=HEADING pairs for id, sound, text, speaker, language and expression"));
  return NULL;
}

static gboolean
check_sound_path (const char *path, const char *sheet, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (sheet == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("an episode is converted alone, without %s"), name);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return TRUE;

  return lw_input_check_path (path, NULL, error)
         && (lw_sound_is_likely (path)
             || lw_fail (error, LW_ERROR_USAGE,
                         _ ("%s: only sounds and their folders go with a sheet"), name));
}

static GStrv
list_sound_paths (const LwFlags *flags, const char *sheet, GError **error)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  const char *episode = lw_cli_find_episode (flags);

  for (char **path = flags->files; path != NULL && *path != NULL; path++)
    {
      if (*path == episode)
        continue;
      if (!check_sound_path (*path, sheet, error))
        return NULL;

      g_strv_builder_add (paths, *path);
    }

  return g_strv_builder_end (paths);
}

static LwSheet *
open_sheet (const LwFlags *flags,
            const LwEpisode *episode,
            const char *path,
            const char *chosen,
            GError **error)
{
  const char *encoding = g_hash_table_lookup (flags->read, "encoding");
  const char *columns[LW_N_COLUMNS];
  g_autoptr (GHashTable) pairs = NULL;

  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    columns[column] = episode->columns[column];
  pairs = choose_columns (chosen, columns, error);

  return pairs != NULL
           ? lw_sheet_open (path, columns, encoding != NULL ? encoding : episode->encoding, error)
           : NULL;
}

LwEpisode *
lw_cli_read_episode (const LwFlags *flags, const char *sheet, const char *columns, GError **error)
{
  const char *path = lw_cli_find_episode (flags);
  g_auto (GStrv) sound_paths = list_sound_paths (flags, sheet, error);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (LwSheet) table = NULL;
  LwEpisode *merged;

  if (sound_paths != NULL)
    episode = path != NULL ? lw_episode_load (path, notes, error) : lw_episode_new ();
  if (episode == NULL)
    return NULL;

  for (const LwOption *option = lw_speech_options; option->name != NULL; option++)
    if (lw_settings_is_set (flags->speech, option->name))
      lw_settings_set (episode->speech, option->name, lw_settings_get (flags->speech, option->name),
                       NULL);

  if (sheet != NULL && (table = open_sheet (flags, episode, sheet, columns, error)) == NULL)
    return NULL;

  merged = table != NULL ? lw_episode_add_sheet (episode, table, (const char *const *) sound_paths,
                                                 notes, NULL, error)
                         : g_steal_pointer (&episode);
  lw_cli_print_notes (notes, NULL);

  return merged;
}
