/* The library trusts its model: over a file that is cut short or of the wrong kind it crashes, ends
 * the process or hears nonsense. So each file is measured against its own header first. */

#include "audio/speech/lw-recognizer-model.h"

#include "audio/speech/lw-recognizer.h"
#include "io/lw-binary.h"
#include "io/lw-span.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define MAX_HEADER_BYTES 1024

/* Its position may pass the end, and from then on it reads zeros. */
typedef struct
{
  LwSpan file;
  guint64 position;
} Cursor;

static guint64
take_number (Cursor *self)
{
  self->position += 4;

  return self->position <= self->file.length
           ? lw_binary_get_u32 ((const guint8 *) self->file.data + self->position - 4)
           : 0;
}

/* Returns the length of the text, which comes first. */
static guint64
skip_counted_text (Cursor *self)
{
  guint64 length = take_number (self);

  self->position += length;
  return length;
}

static void
skip_name (Cursor *self)
{
  while (self->position < self->file.length && self->file.data[self->position] != '\0')
    self->position++;
  self->position++;
}

static gboolean
is_flag_list (LwSpan file)
{
  return lw_span_has_prefix (file, "-") && g_ascii_isspace (file.data[file.length - 1]);
}

/* The file's own description names these parts. */
static gboolean
is_model_definition (LwSpan file)
{
  enum
  {
    N_BASE_PHONES = 0,
    N_PHONES = 1,
    N_TREE_NODES = 8,
    N_COUNTS = 10
  };
  Cursor cursor = { file, 8 };
  guint64 counts[N_COUNTS];
  guint64 n_states;

  skip_counted_text (&cursor);
  for (int i = 0; i < N_COUNTS; i++)
    counts[i] = take_number (&cursor);
  for (guint64 i = 0; i < MIN (counts[N_BASE_PHONES], file.length); i++)
    skip_name (&cursor);

  cursor.position =
    (cursor.position + 3) / 4 * 4 + 8 * counts[N_TREE_NODES] + 12 * counts[N_PHONES];
  n_states = take_number (&cursor);

  return lw_span_has_prefix (file, "BMDF") && cursor.position + 2 * n_states <= file.length;
}

/* Lines of text, two sizes, and a table of that many bytes for each feature. */
static gboolean
is_mixture_dump (LwSpan file)
{
  Cursor cursor = { file };
  guint64 n_features = 1;
  guint64 table_size;

  for (guint64 start = 4; skip_counted_text (&cursor) > 0 && cursor.position < file.length;
       start = cursor.position + 4)
    {
      LwSpan line = lw_span_between (file.data + start, file.data + cursor.position);

      if (lw_span_is (lw_span_cut (&line, ' '), "feature_count") && line.length > 0)
        n_features = MAX (g_ascii_digit_value (*line.data), 1);
    }

  table_size = take_number (&cursor);
  table_size *= take_number (&cursor);

  return table_size > 0 && (file.length - cursor.position) / n_features >= table_size;
}

/* Lines of text, a byte-order mark, and 32-bit words of which the last may be their checksum. */
static gboolean
is_parameter_file (LwSpan file)
{
  const char *end = g_strstr_len (file.data, MIN (file.length, MAX_HEADER_BYTES), "endhdr\n");
  Cursor cursor = { file };
  guint32 sum = 0;

  if (end == NULL || !lw_span_has_prefix (file, "s3\n"))
    return FALSE;
  if (g_strstr_len (file.data, end - file.data, "chksum0") == NULL)
    return TRUE;

  cursor.position = end - file.data + strlen ("endhdr\n") + 4;
  while (cursor.position + 4 < file.length)
    sum = (sum << 20 | sum >> 12) + take_number (&cursor);

  return sum != 0 && take_number (&cursor) == sum;
}

/* Past the header, the library notices by itself that one of these is cut short. */
static gboolean
is_language_model (LwSpan file)
{
  return lw_span_has_prefix (file, "Trie Language Model") && file.length > MAX_HEADER_BYTES;
}

const char *
lw_speech_model_get_folder (void)
{
  const char *folder = g_getenv ("LIPWRIGHT_SPEECH_MODEL");

  return folder != NULL && *folder != '\0' ? folder : LW_SPEECH_MODEL;
}

char *
lw_speech_model_dup_path (const char *name)
{
  return g_build_filename (lw_speech_model_get_folder (), name, NULL);
}

static gboolean
check_file (const char *name, gboolean (*is_intact) (LwSpan), GError **error)
{
  g_autofree char *path = lw_speech_model_dup_path (name);
  g_autofree char *shown = g_filename_display_name (path);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  LwSpan contents;

  if (file == NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("the speech model (pocketsphinx-en-us) is missing: cannot read “%s”"),
                    shown);

  contents = (LwSpan){ g_mapped_file_get_contents (file), g_mapped_file_get_length (file) };
  return (contents.length > 0 && (is_intact == NULL || is_intact (contents)))
         || lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("the speech model’s file “%s” is damaged"),
                     shown);
}

gboolean
lw_recognizer_check (GError **error)
{
  static const struct
  {
    const char *name;
    gboolean (*is_intact) (LwSpan); /* nullable */
  } files[] = {
    { LW_SPEECH_ACOUSTIC_MODEL "/feat.params", is_flag_list },
    { LW_SPEECH_ACOUSTIC_MODEL "/mdef", is_model_definition },
    { LW_SPEECH_ACOUSTIC_MODEL "/means", is_parameter_file },
    { LW_SPEECH_ACOUSTIC_MODEL "/noisedict" },
    { LW_SPEECH_ACOUSTIC_MODEL "/sendump", is_mixture_dump },
    { LW_SPEECH_ACOUSTIC_MODEL "/transition_matrices", is_parameter_file },
    { LW_SPEECH_ACOUSTIC_MODEL "/variances", is_parameter_file },
    { LW_SPEECH_DICTIONARY },
    { LW_SPEECH_PHONE_MODEL, is_language_model },
    { LW_SPEECH_WORD_MODEL, is_language_model },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    if (!check_file (files[i].name, files[i].is_intact, error))
      return FALSE;

  return TRUE;
}
