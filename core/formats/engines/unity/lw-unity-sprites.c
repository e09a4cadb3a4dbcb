#include "formats/engines/unity/lw-unity-sprites.h"

#include "io/lw-input.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

#define GUID_LENGTH 32
#define SINGLE_SPRITE_ID 21300000
#define MODE_SINGLE "1"
#define MODE_SHEET "2"

/* Unity writes these files line by line, so they need no YAML parser. Returns the value of the
 * first "@key:", whose data is %NULL if there is none, and leaves @lines after it. */
static LwSpan
find_key (LwLines *lines, const char *key)
{
  LwSpan line;

  while (lw_lines_next (lines, &line))
    if (lw_span_is (lw_span_trim (lw_span_cut (&line, ':')), key))
      return lw_span_trim (line);

  return (LwSpan){ 0 };
}

static gboolean
has_mode (const LwInput *input, const char *mode)
{
  LwSpan found = find_key (&(LwLines){ input->text }, "spriteMode");

  return found.data != NULL && lw_span_is (found, mode);
}

static char *
read_guid (LwInput *input)
{
  LwLines lines = { input->text };
  LwSpan guid = find_key (&lines, "guid");

  if (guid.data == NULL)
    lw_input_fail (input, 0, _ ("there is no guid; choose the .meta file beside the image"));
  else if (guid.length != GUID_LENGTH || strspn (guid.data, "0123456789abcdef") != GUID_LENGTH)
    lw_input_fail_expected (input, lines.number, _ ("a guid of 32 hexadecimal digits"), guid);

  return lw_input_ok (input) ? g_strndup (guid.data, guid.length) : NULL;
}

/* Appends what the escape after a backslash stands for, and returns its last character. */
static const char *
append_escape (GString *out, const char *c)
{
  int n_digits = *c == 'x' ? 2 : *c == 'u' ? 4 : *c == 'U' ? 8 : 0;
  gunichar letter = 0;

  if (n_digits == 0)
    {
      g_string_append_c (out, *c == 'n' ? '\n' : *c == 't' ? '\t' : *c);
      return c;
    }

  for (; n_digits > 0 && g_ascii_isxdigit (c[1]); n_digits--)
    letter = 16 * letter + g_ascii_xdigit_value (*++c);
  g_string_append_unichar (out, g_unichar_validate (letter) ? letter : 0xfffd);
  return c;
}

static char *
dup_unquoted (LwSpan scalar)
{
  g_autofree char *text = g_utf8_make_valid (scalar.data, scalar.length);
  gsize length = strlen (text);
  char quote = *text;
  GString *out;

  if (length < 2 || (quote != '"' && quote != '\'') || text[length - 1] != quote)
    return g_steal_pointer (&text);

  out = g_string_new (NULL);
  text[length - 1] = '\0';
  for (const char *c = text + 1; *c != '\0'; c++)
    {
      if (quote == '"' && *c == '\\' && c[1] != '\0')
        c = append_escape (out, c + 1);
      else if (quote == '\'' && *c == quote && c[1] == quote)
        g_string_append_c (out, *c++);
      else
        g_string_append_c (out, *c);
    }

  return g_string_free (out, FALSE);
}

/* Takes @name. */
static void
add_sprite (LwUnitySprites *self, char *name, gint64 id, const char *guid)
{
  g_ptr_array_add (self->names, name);
  g_ptr_array_add (self->references,
                   g_strdup_printf ("{fileID: %" G_GINT64_FORMAT ", guid: %s, type: 3}", id, guid));
}

/* An id can be any signed 64-bit number, which a double would round. */
static gint64
read_id (LwInput *input, guint line, LwSpan text)
{
  g_autofree char *digits = g_strndup (text.data, text.length);
  gint64 id = 0;

  if (!g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, &id, NULL))
    lw_input_fail_expected (input, line, _ ("a sprite’s id"), text);

  return id;
}

/* Lines of "NAME: ID", indented under their heading. */
static void
read_name_table (LwUnitySprites *self, LwInput *input, const char *guid)
{
  LwLines lines = { input->text };
  LwSpan line;

  find_key (&lines, "nameFileIdTable");
  while (lw_lines_next (&lines, &line) && lw_span_has_prefix (line, "      "))
    {
      LwSpan name = lw_span_trim (line);
      gint64 id = read_id (input, lines.number, lw_span_cut_last_word (&name));

      name = lw_span_trim (name);
      if (name.length == 0 || lw_span_end (name)[-1] != ':')
        {
          lw_input_fail_expected (input, lines.number, _ ("a sprite’s name and id"),
                                  lw_span_trim (line));
          return;
        }

      add_sprite (self, dup_unquoted ((LwSpan){ name.data, name.length - 1 }), id, guid);
    }
}

/* Older files have only "213: ID", where 213 is the class of sprites, and then "second: NAME". */
static void
read_id_table (LwUnitySprites *self, LwInput *input, const char *guid)
{
  LwLines lines = { input->text };
  LwSpan text;

  while ((text = find_key (&lines, "213")).data != NULL)
    {
      gint64 id = read_id (input, lines.number, text);
      LwSpan name = find_key (&lines, "second");

      if (name.data != NULL)
        add_sprite (self, dup_unquoted (name), id, guid);
    }
}

static void
read_sheet (LwUnitySprites *self, LwInput *input, const char *guid)
{
  read_name_table (self, input, guid);
  if (self->names->len == 0)
    read_id_table (self, input, guid);
  if (self->names->len == 0)
    lw_input_fail (input, 0, _ ("the sheet has no sprites; slice it in Unity’s Sprite Editor"));
}

/* A single sprite is named after its image. */
static void
add_single (LwUnitySprites *self, const char *path, const char *guid)
{
  g_autofree char *meta = g_filename_display_basename (path);
  g_autofree char *image = lw_path_dup_stem (meta);

  add_sprite (self, lw_path_dup_stem (image), SINGLE_SPRITE_ID, guid);
}

static gboolean
add_if_single (LwUnitySprites *self, const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  g_autofree char *guid = NULL;

  if (input == NULL)
    return FALSE;

  if (has_mode (input, MODE_SINGLE) && (guid = read_guid (input)) != NULL)
    add_single (self, path, guid);

  return lw_input_finish (input, error);
}

static gboolean
add_neighbours (LwUnitySprites *self, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *own_name = g_path_get_basename (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  if (dir == NULL)
    return FALSE;

  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".meta") && !g_str_equal (name, own_name))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));

  /* The folder's own order differs between machines. */
  g_ptr_array_sort (paths, lw_compare_strings);
  for (guint i = 0; i < paths->len; i++)
    if (!add_if_single (self, paths->pdata[i], error))
      return FALSE;

  return TRUE;
}

gboolean
lw_unity_sprites_init (LwUnitySprites *self, const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  g_autofree char *guid = NULL;

  if (input == NULL)
    return FALSE;

  self->names = g_ptr_array_new_with_free_func (g_free);
  self->references = g_ptr_array_new_with_free_func (g_free);

  guid = read_guid (input);
  if (guid == NULL)
    return lw_input_finish (input, error);

  if (has_mode (input, MODE_SINGLE))
    {
      add_single (self, path, guid);
      return add_neighbours (self, path, error);
    }

  if (has_mode (input, MODE_SHEET))
    read_sheet (self, input, guid);
  else
    lw_input_fail (input, 0,
                   _ ("this is not a sprite; set the image’s Texture Type to Sprite in Unity"));

  return lw_input_finish (input, error);
}

void
lw_unity_sprites_clear (LwUnitySprites *self)
{
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->references, g_ptr_array_unref);
}

const char *
lw_unity_sprites_get_reference (const LwUnitySprites *self, guint index)
{
  return self->references->pdata[index];
}
