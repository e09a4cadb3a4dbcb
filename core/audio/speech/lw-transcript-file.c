#include <glib/gstdio.h>

#include "audio/speech/lw-text-file.h"
#include "audio/speech/lw-transcript.h"
#include "formats/lw-format.h"
#include "io/lw-path.h"

char *
lw_transcript_load (const char *path, const char *encoding, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_text_file_open (path, encoding, LW_MAX_TRANSCRIPT_BYTES, error);

  if (input == NULL)
    return NULL;

  lw_notes_extend (notes, input->notes, input->name);
  return g_strdup (input->text.data);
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

  /* “10 Downing Street” begins as cues do, so only names of mouths or sounds settle it. */
  settings = lw_format_new_read_settings (format);
  document = lw_format_read (format, input, settings);

  return document == NULL
         || (document->voices->len > 0
             && ((const LwVoice *) document->voices->pdata[0])->vocabulary == LW_VOCABULARY_CUSTOM);
}

/* The least name in @folder that is @wanted but for its case, and holds words. */
static char *
find_in_any_case (const char *folder, const char *wanted)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *best = NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_ascii_strcasecmp (name, wanted) == 0)
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        if ((best == NULL || strcmp (path, best) < 0) && holds_words (path))
          {
            g_free (best);
            best = g_steal_pointer (&path);
          }
      }

  return best;
}

char *
lw_transcript_find (const char *sound_path)
{
  g_autofree char *folder = g_path_get_dirname (sound_path);
  g_autofree char *stem = lw_path_dup_stem (sound_path);
  g_autofree char *name = g_strconcat (stem, ".txt", NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return holds_words (path) ? g_steal_pointer (&path) : find_in_any_case (folder, name);
}
