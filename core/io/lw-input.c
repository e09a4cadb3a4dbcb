#include "io/lw-input.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

#include "io/lw-binary.h"
#include "io/lw-json-file.h"
#include "io/lw-read-file.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* The encoding that a byte-order mark names. UTF-32's begins with UTF-16's, so it comes first. */
static const char *
skip_byte_order_mark (LwSpan *bytes)
{
  static const struct
  {
    LwSpan mark;
    const char *encoding;
  } marks[] = {
    { { "\xef\xbb\xbf", 3 }, "UTF-8" },    { { "\xff\xfe\0\0", 4 }, "UTF-32LE" },
    { { "\0\0\xfe\xff", 4 }, "UTF-32BE" }, { { "\xff\xfe", 2 }, "UTF-16LE" },
    { { "\xfe\xff", 2 }, "UTF-16BE" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      LwSpan mark = marks[i].mark;

      if (bytes->length >= mark.length && memcmp (bytes->data, mark.data, mark.length) == 0)
        {
          *bytes = lw_span_between (bytes->data + mark.length, lw_span_end (*bytes));
          return marks[i].encoding;
        }
    }

  return NULL;
}

/* @text is followed by a NUL. */
static void
take_text (LwInput *self, char *text, gsize length)
{
  g_free (self->buffer);
  self->buffer = text;
  self->text = (LwSpan){ text, length };
}

static gboolean
fail_encoding (LwInput *self, guint line, const char *encoding)
{
  if (!lw_input_ok (self))
    return FALSE;
  if (!self->has_encoding_option)
    return lw_input_fail (self, line, _ ("the text is not valid %s; save it as UTF-8"), encoding);

  lw_input_fail (self, line,
                 _ ("the text is not valid %s; name its encoding, such as CP1252 or CP932, "
                    "under Text encoding or with --encoding"),
                 encoding);
  self->error->code = LW_ERROR_ENCODING;
  return FALSE;
}

static gboolean
decode (LwInput *self, const char *named, GError **error)
{
  g_autoptr (GError) failure = NULL;
  const char *marked = skip_byte_order_mark (&self->text);
  const char *encoding = marked ? marked : named;
  gsize length;
  char *text;

  self->has_encoding_option = named != NULL && marked == NULL;
  if (encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0)
    return TRUE;

  text = g_convert (self->text.data, self->text.length, "UTF-8", encoding, NULL, &length, &failure);
  if (g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ ("“%s” is not a known encoding; try UTF-8, UTF-16, ISO-8859-1, CP1252 or CP932"), encoding);
  if (text == NULL)
    {
      fail_encoding (self, 0, encoding);
      return lw_input_finish (self, error);
    }

  take_text (self, text, length);
  return TRUE;
}

static gboolean
begins_as_project (LwSpan text)
{
  return lw_span_has_prefix (text, "{")
         && g_strstr_len (text.data, MIN (text.length, 64), "\"" LW_PROJECT_SIGNATURE "\"") != NULL;
}

/* A project is UTF-8 up to a NUL, whatever encoding was named for other files. */
static void
split_project (LwInput *self)
{
  LwSpan whole = self->text;
  gsize length = strlen (whole.data);

  self->is_project = TRUE;
  self->chunk_buffer = g_steal_pointer (&self->buffer);
  self->chunk = lw_span_between (whole.data + MIN (length + 1, whole.length), lw_span_end (whole));
  take_text (self, g_strdup (whole.data), length);
}

/* @data is followed by a NUL. */
static LwInput *
input_new_take (const char *name, char *data, gsize size, const char *encoding, GError **error)
{
  g_autoptr (LwInput) self = g_new0 (LwInput, 1);

  self->path = g_strdup (name);
  self->name = g_filename_display_name (name);
  self->notes = lw_notes_new ();
  take_text (self, data, size);

  if (begins_as_project (self->text))
    split_project (self);
  else if (!lw_binary_has_signature (data) && !decode (self, encoding, error))
    return NULL;

  return g_steal_pointer (&self);
}

LwInput *
lw_input_new (const char *name, const void *data, gsize size, const char *encoding, GError **error)
{
  char *copy = g_malloc0 (size + 1);

  return input_new_take (name, memcpy (copy, data, size), size, encoding, error);
}

gboolean
lw_input_check_path (const char *path, goffset *size, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    {
      int code = errno;

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name,
                   g_strerror (code));
      return FALSE;
    }

  if (S_ISDIR (status.st_mode))
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("%s: this is a folder, not a file"), name);
  if (!S_ISREG (status.st_mode))
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("%s: this is a pipe or device, not a file"),
                    name);
  if (status.st_size == 0)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("%s: the file is empty"), name);

  if (size != NULL)
    *size = status.st_size;
  return TRUE;
}

gboolean
lw_input_begins_as_json (const LwInput *self)
{
  const char *c = self->text.data + strspn (self->text.data, " \t\r\n");

  if (*c != '{' && *c != '[')
    return FALSE;

  /* A title such as "[Take 3]" is not JSON. */
  c += 1 + strspn (c + 1, " \t\r\n");
  return !g_ascii_isalpha (*c);
}

/* A large file that begins as XML does is refused before the rest of it is read. */
static gboolean
check_head (const char *path, goffset size, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream =
    size > (goffset) LW_MAX_TREE_BYTES ? g_file_read (file, NULL, NULL) : NULL;
  g_autoptr (LwInput) head = NULL;
  char bytes[256] = "";

  if (stream != NULL
      && g_input_stream_read (G_INPUT_STREAM (stream), bytes, sizeof bytes, NULL, NULL) > 0)
    head = lw_input_new (path, bytes, sizeof bytes, NULL, NULL);

  if (head != NULL && lw_span_has_prefix (lw_span_trim (head->text), "<"))
    lw_input_check_xml_size (head, size);

  return head == NULL || lw_input_finish (head, error);
}

gboolean
lw_input_check_size (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  goffset size;

  if (!lw_input_check_path (path, &size, error))
    return FALSE;
  if (size > LW_MAX_FILE_BYTES)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("%s: the file is over the limit of 1 GiB"), name);

  return check_head (path, size, error);
}

LwInput *
lw_input_open (const char *path, const char *encoding, GError **error)
{
  gsize length;
  char *data;

  if (!lw_input_check_size (path, error) || !lw_read_file (path, &data, &length, error))
    return NULL;

  return input_new_take (path, data, length, encoding, error);
}

void
lw_input_free (LwInput *self)
{
  g_free (self->path);
  g_free (self->name);
  g_free (self->chunk_buffer);
  g_ptr_array_unref (self->notes);
  g_clear_error (&self->error);
  g_free (self->buffer);
  g_clear_pointer (&self->json, lw_json_file_free);
  g_free (self);
}

G_GNUC_PRINTF (4, 0)
static void
fail_valist (LwInput *self, LwError code, guint line, const char *format, va_list args)
{
  if (self->error != NULL)
    return;

  self->error = g_error_new_valist (LW_ERROR, code, format, args);
  if (line > 0)
    g_prefix_error (&self->error, "%s:%u: ", self->name, line);
  else
    g_prefix_error (&self->error, "%s: ", self->name);
}

gboolean
lw_input_fail (LwInput *self, guint line, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  fail_valist (self, LW_ERROR_SYNTAX, line, format, args);
  va_end (args);

  return FALSE;
}

gboolean
lw_input_fail_limit (LwInput *self, guint line, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  fail_valist (self, LW_ERROR_LIMIT, line, format, args);
  va_end (args);

  return FALSE;
}

gboolean
lw_input_fail_with (LwInput *self, guint line, const GError *cause)
{
  return (cause->code == LW_ERROR_LIMIT ? lw_input_fail_limit : lw_input_fail) (self, line, "%s",
                                                                                cause->message);
}

gboolean
lw_input_fail_expected (LwInput *self, guint line, const char *what, LwSpan found)
{
  if (found.length == 0)
    return lw_input_fail (self, line, _ ("expected %s, found nothing"), what);

  return lw_input_fail (self, line, _ ("expected %s, found “%s”"), what,
                        lw_span_excerpt (found).text);
}

gboolean
lw_check_time (double seconds, GError **error)
{
  return fabs (seconds) <= LW_MAX_SECONDS
         || lw_fail (error, LW_ERROR_LIMIT, _ ("a time of %.10g s is past the limit of %d hours"),
                     seconds, LW_MAX_HOURS);
}

gboolean
lw_input_check_time (LwInput *self, guint line, double seconds)
{
  g_autoptr (GError) error = NULL;

  return lw_check_time (seconds, &error) || lw_input_fail_limit (self, line, "%s", error->message);
}

gboolean
lw_input_check_fps (LwInput *self, guint line, double fps)
{
  return (fps >= LW_MIN_FPS && fps <= LW_MAX_FPS)
         || lw_input_fail_limit (self, line,
                                 _ ("a rate of %g fps is outside the limits of %d to %d fps"), fps,
                                 LW_MIN_FPS, LW_MAX_FPS);
}

gboolean
lw_input_check_channels (LwInput *self, guint line, gsize n_channels)
{
  return n_channels <= LW_MAX_CHANNELS
         || lw_input_fail_limit (self, line, _ ("there are more channels than the limit of %d"),
                                 LW_MAX_CHANNELS);
}

gboolean
lw_input_check_xml_size (LwInput *self, gsize n_bytes)
{
  return n_bytes <= LW_MAX_TREE_BYTES
         || lw_input_fail_limit (self, 0, _ ("the file is over the limit of 128 MiB for XML"));
}

gboolean
lw_input_finish (LwInput *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
lw_input_check_text (LwInput *self)
{
  const char *end;

  return g_utf8_validate_len (self->text.data, self->text.length, &end)
         || fail_encoding (self, lw_input_get_line (self, end), "UTF-8");
}

char *
lw_input_dup_text (LwInput *self, LwSpan text)
{
  if (g_utf8_validate_len (text.data, text.length, NULL))
    return g_strndup (text.data, text.length);

  /* @text may be a copy, so it takes the whole to find the line. */
  if (lw_input_ok (self) && lw_input_check_text (self))
    fail_encoding (self, 0, "UTF-8");
  return g_strdup ("");
}

const char *
lw_input_intern_text (LwInput *self, LwSpan text)
{
  g_autofree char *copy = lw_input_dup_text (self, text);

  return g_intern_string (copy);
}

void
lw_input_note_title (LwInput *self, LwSpan title)
{
  LwLines lines = { title };
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    if (lw_span_trim_cells (line).length > 0)
      {
        lw_notes_add (self->notes, _ ("the text before the data is skipped, from line %u: “%s”"),
                      lw_input_get_line (self, line.data),
                      lw_span_excerpt (lw_span_trim_cells (line)).text);
        return;
      }
}

guint
lw_input_get_line (const LwInput *self, const char *position)
{
  LwLines lines = { self->text };
  LwSpan line;

  while (lw_lines_next (&lines, &line) && lw_span_end (line) < position)
    continue;

  return MAX (lines.number, 1);
}
