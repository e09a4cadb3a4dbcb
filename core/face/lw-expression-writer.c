/* Writes MPFB's expression files; lw-expression-file.c reads them. */

#include "face/lw-data-roots.h"
#include "face/lw-expression-file.h"
#include "face/lw-units.h"
#include "io/lw-number.h"
#include "io/lw-output.h"
#include "model/lw-i18n.h"

#define INDENT "    "

/* Printing, as Python's json module does it */

static void
append_string (GString *out, const char *text)
{
  static const char escaped[] = "\"\\\n\r\t\b\f";
  g_autofree gunichar2 *units = g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);

  g_string_append_c (out, '"');
  for (const gunichar2 *c = units; c != NULL && *c != 0; c++)
    {
      const char *escape = *c < 0x80 ? strchr (escaped, *c) : NULL;

      if (escape != NULL)
        g_string_append_printf (out, "\\%c", "\"\\nrtbf"[escape - escaped]);
      else if (*c < 0x20 || *c > 0x7e)
        g_string_append_printf (out, "\\u%04x", *c);
      else
        g_string_append_c (out, *c);
    }
  g_string_append_c (out, '"');
}

static void
append_text (GString *out, const char *name, const char *text)
{
  g_string_append_printf (out, INDENT "\"%s\": ", name);
  append_string (out, text);
  g_string_append (out, ",\n");
}

static void
append_weight (GString *out, double weight)
{
  lw_number_append_printf (out, "%.4f", weight);
  while (out->str[out->len - 1] == '0' && out->str[out->len - 2] != '.')
    g_string_truncate (out, out->len - 1);
}

static void
append_units (GString *out, const LwExpressionFile *self)
{
  guint count = 0;

  g_string_append (out, INDENT "\"face_units\": {");
  for (const char *const *name = lw_standard_get_names (LW_STANDARD_ARKIT); *name != NULL; name++)
    {
      LwArkit unit = lw_unit_from_name (*name);

      if (self->units.of[unit] == 0 && (self->zeros >> unit & 1) == 0)
        continue;

      g_string_append_printf (out, "%s\n" INDENT INDENT "\"%s\": ", count++ > 0 ? "," : "", *name);
      append_weight (out, self->units.of[unit]);
    }
  g_string_append (out, count > 0 ? "\n" INDENT "},\n" : "},\n");
}

static void
append_tags (GString *out, char *const *tags)
{
  g_string_append (out, INDENT "\"tags\": [");
  for (char *const *tag = tags; *tag != NULL; tag++)
    {
      g_string_append (out, tag > tags ? ",\n" INDENT INDENT : "\n" INDENT INDENT);
      append_string (out, *tag);
    }
  g_string_append (out, *tags != NULL ? "\n" INDENT "]\n" : "]\n");
}

void
lw_expression_file_print (const LwExpressionFile *self, GString *out)
{
  g_string_append (out, "{\n");
  append_text (out, "author", self->author);
  append_text (out, "copyright", self->copyright);
  append_text (out, "description", self->description);
  append_units (out, self);
  g_string_append (out, INDENT "\"format_version\": 1,\n");
  append_text (out, "homepage", self->homepage);
  append_text (out, "license", self->license);
  append_text (out, "name", self->name);
  append_tags (out, self->tags);
  g_string_append_c (out, '}');
}

/* Saving */

static gboolean
is_bare (const char *filename)
{
  return strchr (filename, G_DIR_SEPARATOR) == NULL;
}

char *
lw_expression_file_dup_save_path (const char *filename, const char *root)
{
  g_autofree char *own = lw_data_roots_dup_own ();
  g_autofree char *lower = g_ascii_strdown (filename, -1);
  g_autofree char *name =
    g_strconcat (filename, g_str_has_suffix (lower, ".json") ? "" : ".json", NULL);
  g_autofree char *path = g_build_filename (root != NULL ? root : own, "expressions", name, NULL);

  return g_canonicalize_filename (is_bare (filename) ? path : filename, NULL);
}

char *
lw_expression_file_save (const LwExpressionFile *self,
                         const char *filename,
                         const char *root,
                         GError **error)
{
  g_autofree char *path = lw_expression_file_dup_save_path (filename, root);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (LwOutput) output = NULL;

  if (*filename == '\0')
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("an expression needs a name"));
      return NULL;
    }

  /* If this fails, opening the file says why. */
  if (is_bare (filename))
    g_mkdir_with_parents (folder, 0777);

  output = lw_output_open (path, NULL, error);
  if (output == NULL)
    return NULL;

  lw_expression_file_print (self, lw_output_get_text (output));
  return lw_output_commit (output, error) ? g_steal_pointer (&path) : NULL;
}

gboolean
lw_expression_file_check_save (const LwExpressionFile *self,
                               const char *name,
                               const char *root,
                               gboolean replaces,
                               GError **error)
{
  g_autofree char *path = lw_expression_file_dup_save_path (name, root);
  g_autofree char *shown = g_filename_display_name (path);

  if (lw_span_trim (lw_span (name)).length == 0)
    return lw_fail (error, LW_ERROR_USAGE, _ ("an expression needs a name"));
  if (g_str_equal (name, ".") || g_str_equal (name, "..") || strpbrk (name, "/\\") != NULL)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("an expression’s name cannot be “.” or “..”, or have a slash in it"));
  if (lw_unit_weights_are_zero (&self->units))
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("every face unit is at 0, so there is nothing to save"));
  if (replaces || !g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("%s already exists"), shown);
  return FALSE;
}
