#include "face/makehuman/lw-asset-file.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>

#include "io/lw-number.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

#define MAX_BYTES ((gsize) LW_MAX_ASSET_MIB << 20)

/* Small enough that no sum or product of them overflows a float. */
#define MAX_NUMBER 1e6

static void
fail_size (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, LW_ERROR, LW_ERROR_LIMIT,
               _ ("%s: the file is over the limit of %d MiB for MakeHuman’s files"), name,
               LW_MAX_ASSET_MIB);
}

GBytes *
lw_asset_load (const char *path, GError **error)
{
  GStatBuf status;
  goffset size;
  gsize length;
  char *data;

  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size == 0)
    return g_bytes_new_static ("", 0);
  if (!lw_input_check_path (path, &size, error))
    return NULL;

  if ((gsize) size > MAX_BYTES)
    {
      fail_size (path, error);
      return NULL;
    }

  return g_file_get_contents (path, &data, &length, error) ? g_bytes_new_take (data, length) : NULL;
}

static LwInput *
unpack (const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (GInputStream) packed = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (packed, G_CONVERTER (gzip));
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = g_filename_display_name (path);
  char block[16384];
  gssize length;

  while ((length = g_input_stream_read (stream, block, sizeof block, NULL, NULL)) > 0
         && text->len + length <= MAX_BYTES)
    g_string_append_len (text, block, length);

  if (length == 0)
    return lw_input_new (path, text->str, text->len, NULL, error);

  if (length > 0)
    fail_size (path, error);
  else
    g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("%s: the gzip data is damaged or cut short"),
                 name);
  return NULL;
}

LwInput *
lw_asset_new (const char *name, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size >= 2 && memcmp (data, "\x1f\x8b", 2) == 0)
    return unpack (name, bytes, error);

  return lw_input_new (name, size > 0 ? data : "", size, NULL, error);
}

LwInput *
lw_asset_open (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = lw_asset_load (path, error);

  return bytes != NULL ? lw_asset_new (path, bytes, error) : NULL;
}

char *
lw_asset_resolve (const char *reference, const char *referrer, const char *root, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (referrer);
  g_autofree char *slashed = g_strdelimit (g_strdup (reference), "\\", '/');
  g_autofree char *written =
    g_path_is_absolute (slashed) ? g_strdup (slashed) : g_build_filename (folder, slashed, NULL);
  g_autofree char *path = lw_path_dup_respelled (written);
  g_autofree char *name = g_filename_display_basename (referrer);
  g_autofree char *real_root = realpath (root, NULL);
  g_autofree char *real_path = realpath (path, NULL);
  g_autoptr (GFile) fence = NULL;
  g_autoptr (GFile) file = NULL;

  if (real_path == NULL || real_root == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: “%s” is missing"), name,
                   reference);
      return NULL;
    }

  fence = g_file_new_for_path (real_root);
  file = g_file_new_for_path (real_path);
  if (g_file_has_prefix (file, fence))
    return g_steal_pointer (&path);

  g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
               _ ("%s: “%s” is outside the asset’s data folder"), name, reference);
  return NULL;
}

LwWords
lw_words_begin (LwInput *input)
{
  return (LwWords){ input, { input->text } };
}

gboolean
lw_words_next_line (LwWords *self)
{
  while (lw_input_ok (self->input) && lw_lines_next (&self->lines, &self->rest))
    {
      self->rest = lw_span_trim (self->rest);
      if (!lw_span_has_prefix (self->rest, "#"))
        return TRUE;
    }

  return FALSE;
}

LwSpan
lw_words_cut (LwWords *self)
{
  LwSpan word = { self->rest.data, 0 };

  while (word.length < self->rest.length && !g_ascii_isspace (word.data[word.length]))
    word.length++;

  self->rest = lw_span_trim (lw_span_between (lw_span_end (word), lw_span_end (self->rest)));
  if (lw_span_has_prefix (self->rest, "#"))
    self->rest.length = 0;

  return word;
}

guint32
lw_words_cut_index (LwWords *self)
{
  LwSpan word = lw_words_cut (self);
  gint64 index;

  /* Any index this large is past every mesh. */
  if (lw_number_parse_whole (word, &index) && index >= 0)
    return MIN (index, G_MAXINT32);

  lw_input_fail_expected (self->input, self->lines.number, _ ("a vertex number"), word);
  return 0;
}

void
lw_words_cut_numbers (LwWords *self, float *numbers, gsize n_numbers)
{
  for (gsize i = 0; i < n_numbers; i++)
    {
      LwSpan word = lw_words_cut (self);
      double number;

      numbers[i] = 0;
      if (!lw_number_parse (word, &number))
        lw_input_fail_expected (self->input, self->lines.number, _ ("a number"), word);
      else if (fabs (number) > MAX_NUMBER)
        lw_input_fail_limit (self->input, self->lines.number,
                             _ ("the number %g is past the limit of a million"), number);
      else
        numbers[i] = number;
    }
}

void
lw_words_expect_end (LwWords *self)
{
  if (self->rest.length > 0)
    lw_input_fail_expected (self->input, self->lines.number, _ ("the end of the line"), self->rest);
}
