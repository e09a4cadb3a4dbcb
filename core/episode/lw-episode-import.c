#include "episode/lw-episode-import.h"

#include <math.h>

#include "audio/lw-decode.h"
#include "episode/lw-sound-index.h"
#include "io/lw-path.h"
#include "jobs/lw-find-sound.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* Finding the length of a compressed sound means setting up its decoder, which takes about half a
 * millisecond. Past this many, a line's length waits for its analysis. */
#define MAX_COSTLY_PROBES 400

typedef struct
{
  const LwEpisode *old;
  LwEpisode *episode;
  GHashTable *places; /* from the key of each old line to its index */
  GHashTable *seen;   /* the keys that this reading has met */
  LwFolderIndex *transcripts;
  LwNotes *notes;
  GCancellable *cancellable;
  guint n_costly_probes;
} Import;

static GHashTable *
string_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
import_init (Import *self, const LwEpisode *old, LwNotes *notes, GCancellable *cancellable)
{
  *self = (Import){ old,
                    lw_episode_copy (old),
                    string_set_new (),
                    string_set_new (),
                    lw_folder_index_new (),
                    notes,
                    cancellable };
  g_ptr_array_set_size (self->episode->unlisted_sounds, 0);
  g_ptr_array_set_size (self->episode->repeated_ids, 0);

  for (guint i = 0; i < old->lines->len; i++)
    g_hash_table_insert (self->places, lw_episode_dup_key (lw_episode_get_line (old, i)->id),
                         GUINT_TO_POINTER (i));
}

static void
import_clear (Import *self)
{
  g_clear_pointer (&self->episode, lw_episode_unref);
  g_hash_table_unref (self->places);
  g_hash_table_unref (self->seen);
  g_hash_table_unref (self->transcripts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Import, import_clear)

/* The index of the old line that @id means, or -1. */
static int
find_old (const Import *self, const char *id)
{
  g_autofree char *key = lw_episode_dup_key (id);
  gpointer place;

  return g_hash_table_lookup_extended (self->places, key, NULL, &place) ? GPOINTER_TO_INT (place)
                                                                        : -1;
}

static const LwEpisodeLine *
get_old (const Import *self, int index)
{
  return index >= 0 ? lw_episode_get_line (self->old, index) : NULL;
}

/* The first with an id is the line; the others are listed. */
static gboolean
claim_id (Import *self, const char *id)
{
  if (g_hash_table_add (self->seen, lw_episode_dup_key (id)))
    return TRUE;

  g_ptr_array_add (self->episode->repeated_ids, g_strdup (id));
  return FALSE;
}

static void
set_text (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

/* Leaves the text alone if there is no transcript. */
static void
read_transcript (const Import *self, LwEpisodeLine *line)
{
  g_autofree char *path =
    line->sound != NULL ? lw_transcript_find_in (self->transcripts, line->sound) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text =
    path != NULL ? lw_transcript_load (path, self->episode->encoding, NULL, &error) : NULL;

  if (error != NULL)
    lw_notes_add (self->notes, "%s", error->message);
  if (text != NULL)
    set_text (&line->text, *g_strstrip (text) != '\0' ? text : NULL);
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
may_probe (Import *self, const char *sound)
{
  g_autofree char *lower = g_ascii_strdown (sound, -1);

  return g_str_has_suffix (lower, ".wav") || self->n_costly_probes++ < MAX_COSTLY_PROBES;
}

/* Takes @line, which is a changed copy of the nullable @old, and gives it the status that is due.
 */
static LwEpisodeLine *
settle (Import *self, LwEpisodeLine *line, const LwEpisodeLine *old)
{
  gboolean has_new_sound = old == NULL || g_strcmp0 (line->sound, old->sound) != 0;
  double duration;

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

static gboolean
check_count (guint n_lines, GError **error)
{
  return n_lines <= LW_MAX_EPISODE_LINES
         || lw_fail (error, LW_ERROR_LIMIT, _ ("the episode would pass the limit of %d lines"),
                     LW_MAX_EPISODE_LINES);
}

static LwEpisode *
finish (Import *self, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error)
      || !check_count (self->episode->lines->len, error))
    return NULL;

  note_findings (self->episode, self->notes);
  return g_steal_pointer (&self->episode);
}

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
merge_sound (Import *self, const char *id, const char *sound)
{
  int index = find_old (self, id);
  const LwEpisodeLine *old = get_old (self, index);
  LwEpisodeLine *line = old != NULL ? lw_episode_line_copy (old) : lw_episode_line_new (id);

  set_text (&line->sound, sound);
  if (self->old->sheet == NULL || line->text == NULL)
    read_transcript (self, line);

  if (old != NULL)
    lw_episode_set_line (self->episode, index, settle (self, line, old));
  else
    g_ptr_array_add (self->episode->lines, settle (self, line, NULL));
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
  g_auto (Import) import;

  import_init (&import, self, notes, cancellable);
  for (; *paths != NULL; paths++)
    lw_list_sounds (*paths, G_MAXUINT, sounds, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !check_count (sounds->len, error))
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

      if (claim_id (&import, id))
        merge_sound (&import, id, sounds->pdata[i]);
    }

  return finish (&import, error);
}

typedef struct
{
  Import *import;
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
    set_text (field, lw_sheet_get (sheet, row, column));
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
  if (id == NULL || !claim_id (self->import, id))
    return;

  old = get_old (self->import, find_old (self->import, id));
  line = old != NULL ? lw_episode_line_copy (old) : lw_episode_line_new (id);
  g_free (line->sound);
  line->sound = find_sound (self, row, id, old);
  take_cell (self->sheet, row, LW_COLUMN_TEXT, &line->text);
  take_cell (self->sheet, row, LW_COLUMN_SPEAKER, &line->speaker);
  take_cell (self->sheet, row, LW_COLUMN_LANGUAGE, &line->language);
  take_cell (self->sheet, row, LW_COLUMN_EXPRESSION, &line->expression);
  if (text == NULL)
    read_transcript (self->import, line);

  g_ptr_array_add (self->import->episode->lines, settle (self->import, line, old));
}

/* While a line waits or has failed, only its project knows whether it was fixed. */
static gboolean
may_hold_work (const LwEpisodeLine *line)
{
  return line->status == LW_LINE_FIXED || line->status == LW_LINE_APPROVED
         || (line->status != LW_LINE_ANALYSED && line->project != NULL);
}

static void
keep_work_with_no_row (Import *self)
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
  g_autoptr (GHashTable) known = string_set_new ();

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
list_unlisted_sounds (Import *self, const GPtrArray *roots, guint n_given)
{
  g_autoptr (GHashTable) stems = string_set_new ();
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
merge_rows (Import *import, const LwSheet *sheet, const char *const *sound_paths)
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
  g_auto (Import) import;

  import_init (&import, self, notes, cancellable);
  if (!check_sheet (sheet, error))
    return NULL;

  set_text (&import.episode->sheet, sheet->path);
  set_text (&import.episode->encoding, sheet->encoding);
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    set_text (&import.episode->columns[column],
              sheet->columns[column] >= 0 ? sheet->headings[sheet->columns[column]] : "");

  lw_notes_extend (notes, sheet->notes, NULL);
  merge_rows (&import, sheet, sound_paths);

  return finish (&import, error);
}

static LwEpisode *
read_transcripts_again (const LwEpisode *self,
                        LwNotes *notes,
                        GCancellable *cancellable,
                        GError **error)
{
  g_auto (Import) import;

  import_init (&import, self, notes, cancellable);
  for (guint i = 0; i < self->lines->len && !g_cancellable_is_cancelled (cancellable); i++)
    merge_sound (&import, lw_episode_get_line (self, i)->id, lw_episode_get_line (self, i)->sound);

  return finish (&import, error);
}

LwEpisode *
lw_episode_read_again (const LwEpisode *self,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (LwSheet) sheet = NULL;

  if (self->sheet == NULL)
    return read_transcripts_again (self, notes, cancellable, error);

  sheet = lw_sheet_open (self->sheet, (const char *const *) self->columns, self->encoding, error);
  return sheet != NULL ? lw_episode_add_sheet (self, sheet, NULL, notes, cancellable, error) : NULL;
}
