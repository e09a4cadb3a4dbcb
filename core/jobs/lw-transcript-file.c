#include "jobs/lw-transcript-file.h"

#include <glib/gstdio.h>

#include "audio/transcript/lw-text-file.h"
#include "audio/transcript/lw-transcript.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

char *
lw_transcript_load (const char *path, const char *encoding, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_text_file_open (
    path, encoding != NULL ? encoding : LW_DEFAULT_ENCODING, LW_MAX_TRANSCRIPT_BYTES, error);

  if (input == NULL)
    return NULL;

  lw_notes_extend (notes, input->notes, input->name);
  return g_strdup (input->text.data);
}

/* The format of the nullable @input, if that is one of timed words. Prose can begin as a table
 * does, and is then no broken table, so @is_plainly_timed says whether a failure counts. */
static const LwFormat *
sniff_timed (LwInput *input, gboolean *is_plainly_timed)
{
  const LwFormat *format = input != NULL ? lw_format_sniff (input) : NULL;
  g_autoptr (LwSettings) settings = format != NULL ? lw_format_new_read_settings (format) : NULL;

  if (format == NULL || lw_settings_find_option (settings, "align") == NULL)
    return NULL;

  *is_plainly_timed = format->sniff (input) == LW_SNIFF_YES || lw_input_begins_as_json (input);
  return format;
}

LwSource *
lw_transcript_read_timed (const char *path, GHashTable *options, GError **error)
{
  const char *encoding = options != NULL ? g_hash_table_lookup (options, "encoding") : NULL;
  g_autoptr (LwInput) input = lw_text_file_open (path, encoding, LW_MAX_TREE_BYTES, NULL);
  gboolean is_plainly_timed;
  const LwFormat *format = sniff_timed (input, &is_plainly_timed);
  g_autoptr (LwSource) source =
    format != NULL ? lw_source_read (path, format, options, is_plainly_timed ? error : NULL) : NULL;

  return source != NULL && source->words != NULL ? g_steal_pointer (&source) : NULL;
}

LwTimedTranscript *
lw_transcript_parse_timed (const char *text,
                           const LwSettings *speech,
                           LwNotes *notes,
                           GError **error)
{
  g_autoptr (LwInput) input = lw_input_new (_ ("the text"), text, strlen (text), NULL, NULL);
  g_autoptr (GHashTable) options = lw_transcript_dup_read_options (NULL, speech);
  gboolean is_plainly_timed;
  const LwFormat *format = sniff_timed (input, &is_plainly_timed);
  LwTimedTranscript *words =
    format != NULL ? lw_source_read_words (input, format, options, is_plainly_timed ? error : NULL)
                   : NULL;

  if (words != NULL)
    lw_notes_extend (notes, input->notes, NULL);

  return words;
}

char *
lw_transcript_find_timed (const char *sound_path)
{
  static const char *const suffixes[] = { ".srt", ".vtt", ".txt" };
  g_autofree char *folder = g_path_get_dirname (sound_path);
  g_autofree char *stem = lw_path_dup_stem (sound_path);

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *name = g_strconcat (stem, suffixes[i], NULL);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (LwSource) source = lw_transcript_read_timed (path, NULL, NULL);

      if (source != NULL)
        return g_steal_pointer (&path);
    }

  return NULL;
}

static void
copy_option (const char *name, const char *value, GHashTable *options)
{
  if (value != NULL)
    g_hash_table_insert (options, g_strdup (name), g_strdup (value));
}

GHashTable *
lw_transcript_dup_read_options (GHashTable *options, const LwSettings *speech)
{
  GHashTable *copy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  copy_option ("language", lw_settings_get (speech, "language"), copy);
  copy_option ("dictionary", lw_settings_get (speech, "dictionary"), copy);
  if (options != NULL)
    g_hash_table_foreach (options, (GHFunc) copy_option, copy);

  return copy;
}

static gboolean
names_shapes (const LwVoice *voice)
{
  guint n_known = 0;
  guint n_unknown = 0;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const char *shape = lw_voice_get_cue (voice, i)->shape;

      if (lw_vocabulary_spell (voice->vocabulary, shape) == NULL)
        n_unknown++;
      else if (shape != voice->rest)
        n_known++;
    }

  return n_known >= n_unknown;
}

/* A file that cannot be read counts as words, so that loading it tells the user why. */
static gboolean
holds_words (const char *path)
{
  g_autoptr (LwInput) input = NULL;
  const LwFormat *format;
  g_autoptr (LwSettings) settings = NULL;
  g_autoptr (LwDocument) document = NULL;
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0)
    return FALSE;

  input = lw_input_open (path, NULL, NULL);
  format = input != NULL ? lw_format_sniff (input) : NULL;
  if (format == NULL)
    return TRUE;

  /* “10 Downing Street” begins as cues do, so it takes columns or known shapes to settle it. */
  settings = lw_format_new_read_settings (format);
  document = lw_format_read (format, input, settings);

  if (document == NULL)
    return TRUE;

  return document->voices->len > 0 && strchr (input->text.data, '\t') == NULL
         && !names_shapes (document->voices->pdata[0]);
}

/* The least name in @folder that is @wanted but for its case, and holds words. */
static char *
find_in_any_case (LwFolderIndex *index, const char *folder, const char *wanted)
{
  const GPtrArray *paths = lw_folder_index_find (index, folder, wanted);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (holds_words (paths->pdata[i]))
      return g_strdup (paths->pdata[i]);

  return NULL;
}

/* Forced aligners keep transcripts under the suffix of timed labels. Labels that are spoiled are
 * still no transcript. */
static char *
find_lab (LwFolderIndex *index, const char *folder, const char *stem)
{
  g_autofree char *name = g_strconcat (stem, ".lab", NULL);
  g_autofree char *path = find_in_any_case (index, folder, name);
  g_autoptr (LwInput) input = path != NULL ? lw_input_open (path, NULL, NULL) : NULL;

  return input != NULL && lw_format_find_reader ("labels", NULL)->sniff (input) == LW_SNIFF_NO
           ? g_steal_pointer (&path)
           : NULL;
}

char *
lw_transcript_find_in (LwFolderIndex *index, const char *sound_path)
{
  g_autofree char *folder = g_path_get_dirname (sound_path);
  g_autofree char *stem = lw_path_dup_stem (sound_path);
  g_autofree char *name = g_strconcat (stem, ".txt", NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *found =
    holds_words (path) ? g_steal_pointer (&path) : find_in_any_case (index, folder, name);

  return found != NULL ? found : find_lab (index, folder, stem);
}

char *
lw_transcript_find (const char *sound_path)
{
  g_autoptr (LwFolderIndex) index = lw_folder_index_new ();

  return lw_transcript_find_in (index, sound_path);
}
