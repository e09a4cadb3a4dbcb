/* Lines from the rows of a dialogue sheet. */

#include "audio/lw-decode.h"
#include "episode/lw-episode-import-private.h"
#include "episode/lw-sound-index.h"
#include "io/lw-path.h"
#include "jobs/lw-find-sound.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

typedef struct
{
  LwImport *import;
  const LwSheet *sheet;
  char *folder;
  LwSoundIndex *sounds;
  LwNameList ambiguous;
  LwNameList nameless;
} SheetImport;

/* Where the row's sound is, or else where it is expected; %NULL if the row does not say. */
static char *
find_sound (SheetImport *self, guint row, const char *id, const LwEpisodeLine *old)
{
  const char *cell = lw_sheet_get (self->sheet, row, LW_COLUMN_SOUND);
  const char *const hints[] = { lw_sheet_get (self->sheet, row, LW_COLUMN_SPEAKER),
                                lw_sheet_get (self->sheet, row, LW_COLUMN_LANGUAGE) };
  g_autofree char *name = g_strdelimit (g_strdup (cell != NULL ? cell : id), "\\", '/');
  g_autofree char *path = cell != NULL ? g_canonicalize_filename (name, self->folder) : NULL;
  gboolean is_ambiguous;
  const char *found;

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);
  if (cell == NULL && old != NULL && old->sound != NULL
      && g_file_test (old->sound, G_FILE_TEST_IS_REGULAR))
    return g_strdup (old->sound);

  found = lw_sound_index_find (self->sounds, name, hints, &is_ambiguous);
  if (is_ambiguous)
    lw_name_list_add (&self->ambiguous, id);

  /* The index does not reach above its roots. */
  if (found == NULL && path != NULL && !lw_sound_has_suffix (path))
    {
      g_autofree char *track = g_strconcat (path, ".txt", NULL);
      char *beside = lw_find_sound (track, NULL);

      if (beside != NULL)
        return beside;
    }

  return found != NULL ? g_strdup (found) : g_steal_pointer (&path);
}

static char *
dup_id_of_row (const LwSheet *sheet, guint row)
{
  const char *id = lw_sheet_get (sheet, row, LW_COLUMN_ID);
  const char *sound = lw_sheet_get (sheet, row, LW_COLUMN_SOUND);

  if (id != NULL || sound == NULL || *lw_path_get_last_part (sound) == '\0')
    return g_strdup (id);

  return lw_sound_dup_stem (lw_path_get_last_part (sound));
}

/* What the sheet has no column for stays as the user set it. */
static void
take_cell (const LwSheet *sheet, guint row, LwColumn column, char **field)
{
  if (sheet->columns[column] >= 0)
    lw_set_string (field, lw_sheet_get (sheet, row, column));
}

static void
merge_row (SheetImport *self, guint row)
{
  g_autofree char *id = dup_id_of_row (self->sheet, row);
  const char *text = lw_sheet_get (self->sheet, row, LW_COLUMN_TEXT);
  const LwEpisodeLine *old;
  LwEpisodeLine *line;

  if (id == NULL && text != NULL)
    lw_name_list_add (&self->nameless, lw_span_excerpt (lw_span (text)).text);
  if (id == NULL || !lw_import_claim_id (self->import, id))
    return;

  old = lw_import_get_old (self->import, lw_import_find_old (self->import, id));
  line = old != NULL ? lw_episode_line_copy (old) : lw_episode_line_new (id);
  g_free (line->sound);
  line->sound = find_sound (self, row, id, old);
  take_cell (self->sheet, row, LW_COLUMN_TEXT, &line->text);
  take_cell (self->sheet, row, LW_COLUMN_SPEAKER, &line->speaker);
  take_cell (self->sheet, row, LW_COLUMN_LANGUAGE, &line->language);
  take_cell (self->sheet, row, LW_COLUMN_EXPRESSION, &line->expression);
  if (text == NULL)
    lw_import_read_transcript (self->import, line);

  g_ptr_array_add (self->import->episode->lines, lw_import_settle_line (self->import, line, old));
}

/* While a line waits or has failed, only its project knows whether it was fixed. */
static gboolean
may_hold_work (const LwEpisodeLine *line)
{
  return line->status == LW_LINE_FIXED || line->status == LW_LINE_APPROVED
         || (line->status != LW_LINE_ANALYSED && line->project != NULL);
}

static void
keep_work_with_no_row (LwImport *self)
{
  g_auto (LwNameList) kept = { 0 };
  g_auto (LwNameList) dropped = { 0 };

  for (guint i = 0; i < self->old->lines->len; i++)
    {
      const LwEpisodeLine *line = lw_episode_get_line (self->old, i);
      g_autofree char *key = lw_episode_dup_key (line->id);

      if (g_hash_table_contains (self->seen, key))
        continue;

      lw_name_list_add (may_hold_work (line) ? &kept : &dropped, line->id);
      if (may_hold_work (line))
        g_ptr_array_add (self->episode->lines, lw_episode_line_ref (line));
    }

  if (kept.count > 0)
    lw_notes_add (self->notes, _ ("these lines have no row, but may hold your work: %s"),
                  lw_name_list_finish (&kept));
  if (dropped.count > 0)
    lw_notes_add (self->notes, _ ("these lines have no row, and were removed: %s"),
                  lw_name_list_finish (&dropped));
}

/* Adds each folder that holds a sound of @episode, unless it is in @folders already. */
static void
add_sound_folders (const LwEpisode *episode, GPtrArray *folders)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < folders->len; i++)
    g_hash_table_add (known, g_strdup (folders->pdata[i]));

  for (guint i = 0; i < episode->lines->len; i++)
    {
      const char *sound = lw_episode_get_line (episode, i)->sound;
      g_autofree char *folder = sound != NULL ? g_path_get_dirname (sound) : NULL;

      if (folder != NULL && g_hash_table_add (known, g_strdup (folder)))
        g_ptr_array_add (folders, g_steal_pointer (&folder));
    }
}

/* Of those beside the sheet, or beside a line's sound, or among the first @n_given of @roots. */
static void
list_unlisted_sounds (LwImport *self, const GPtrArray *roots, guint n_given)
{
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) sounds = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, g_path_get_dirname (self->episode->sheet));
  add_sound_folders (self->episode, folders);
  for (guint i = 0; i < n_given; i++)
    lw_list_sounds (roots->pdata[i], G_MAXUINT, sounds, self->cancellable);
  for (guint i = 0; i < folders->len; i++)
    lw_list_sounds (folders->pdata[i], 0, sounds, self->cancellable);

  for (guint i = 0; i < self->episode->lines->len; i++)
    if (lw_episode_get_line (self->episode, i)->sound != NULL)
      g_hash_table_add (stems, lw_sound_dup_stem (lw_episode_get_line (self->episode, i)->sound));

  for (guint i = 0; i < sounds->len; i++)
    if (g_hash_table_add (stems, lw_sound_dup_stem (sounds->pdata[i])))
      g_ptr_array_add (self->episode->unlisted_sounds, g_strdup (sounds->pdata[i]));
}

static void
merge_rows (LwImport *import, const LwSheet *sheet, const char *const *sound_paths)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LwSoundIndex) sounds = lw_sound_index_new (roots, import->cancellable);
  g_autofree char *folder = g_path_get_dirname (sheet->path);
  SheetImport self = { import, sheet, folder, sounds };
  guint n_given = 0;

  for (; sound_paths != NULL && sound_paths[n_given] != NULL; n_given++)
    g_ptr_array_add (roots, g_canonicalize_filename (sound_paths[n_given], NULL));
  g_ptr_array_add (roots, g_strdup (folder));
  add_sound_folders (import->old, roots);

  g_ptr_array_set_size (import->episode->lines, 0);
  for (guint row = 0; row < sheet->rows->len && !g_cancellable_is_cancelled (import->cancellable);
       row++)
    merge_row (&self, row);
  keep_work_with_no_row (import);
  list_unlisted_sounds (import, roots, n_given);

  if (self.ambiguous.count > 0)
    lw_notes_add (import->notes,
                  _ ("several sounds have the name of these lines; give each its folder: %s"),
                  lw_name_list_finish (&self.ambiguous));
  if (self.nameless.count > 0)
    lw_notes_add (import->notes, _ ("these rows have no id and no sound, and are left out: %s"),
                  lw_name_list_finish (&self.nameless));
  lw_name_list_clear (&self.ambiguous);
  lw_name_list_clear (&self.nameless);
}

static gboolean
check_sheet (const LwSheet *sheet, GError **error)
{
  g_autofree char *name = g_filename_display_basename (sheet->path);
  g_autofree char *headings = g_strjoinv (", ", sheet->headings);

  if (sheet->columns[LW_COLUMN_ID] < 0 && sheet->columns[LW_COLUMN_SOUND] < 0)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("%s: choose the column that holds the id or the sound; the headings are %s"),
                    name, headings);

  return sheet->rows->len > 0
         || lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("%s: the sheet has no rows"), name);
}

LwEpisode *
lw_episode_add_sheet (const LwEpisode *self,
                      const LwSheet *sheet,
                      const char *const *sound_paths,
                      LwNotes *notes,
                      GCancellable *cancellable,
                      GError **error)
{
  g_auto (LwImport) import;

  lw_import_init (&import, self, notes, cancellable);
  if (!check_sheet (sheet, error))
    return NULL;

  lw_set_string (&import.episode->sheet, sheet->path);
  lw_set_string (&import.episode->encoding, sheet->encoding);
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    lw_set_string (&import.episode->columns[column],
                   sheet->columns[column] >= 0 ? sheet->headings[sheet->columns[column]] : "");

  lw_notes_extend (notes, sheet->notes, NULL);
  merge_rows (&import, sheet, sound_paths);

  return lw_import_finish (&import, error);
}

LwEpisode *
lw_episode_read_again (const LwEpisode *self,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (LwSheet) sheet = NULL;

  if (self->sheet == NULL)
    return lw_import_read_transcripts_again (self, notes, cancellable, error);

  sheet = lw_sheet_open (self->sheet, (const char *const *) self->columns, self->encoding, error);
  return sheet != NULL ? lw_episode_add_sheet (self, sheet, NULL, notes, cancellable, error) : NULL;
}
