/* A project's plain members, paths and settings. */

#include "formats/project/lw-project-private.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

/* A file's name need not be UTF-8, so its other bytes are escaped as in an address. */
static void
put_path (LwProjectWriter *self, const char *name, const char *path)
{
  g_autofree char *relative = lw_path_dup_nearest_relative (path, self->folder);
  g_autofree char *escaped =
    g_uri_escape_string (relative, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH " []#?", TRUE);

  lw_json_put_string (&self->json, name, escaped);
}

static gboolean
lies_outside (const char *path, const char *folder)
{
  g_autofree char *real_path = lw_path_dup_real (path);
  g_autofree char *below = lw_path_dup_below (real_path, folder);

  return below == NULL;
}

/* Some projects count from a link to their folder, through which they were saved. That is tried
 * only for a file that is otherwise missing. */
static char *
resolve_path (const LwProjectReader *self, const char *relative)
{
  g_autofree char *path = g_canonicalize_filename (relative, self->folder);
  g_autofree char *other = NULL;

  if (self->spelled_folder == NULL || g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);

  other = g_canonicalize_filename (relative, self->spelled_folder);
  return g_file_test (other, G_FILE_TEST_EXISTS) ? g_steal_pointer (&other)
                                                 : g_steal_pointer (&path);
}

static char *
read_path (const LwProjectReader *self, const LwJson *json)
{
  const char *escaped = lw_json_get_string (json);
  g_autofree char *relative = g_uri_unescape_string (escaped, NULL);
  char *path = resolve_path (self, relative != NULL ? relative : escaped);

  if (self->document != NULL && g_file_test (path, G_FILE_TEST_EXISTS)
      && lies_outside (path, self->folder))
    lw_document_add_file (self->document, path, LW_FILE_OUTSIDE_LINK);

  return path;
}

void
lw_project_put_fields (LwProjectWriter *self, const LwField *fields, gconstpointer object)
{
  for (const LwField *field = fields; field->name != NULL; field++)
    {
      gconstpointer value = G_STRUCT_MEMBER_P (object, field->offset);

      switch (field->kind)
        {
        case LW_FIELD_NUMBER:
          if (*(const double *) value != 0)
            lw_json_put_exact_number (&self->json, field->name, *(const double *) value);
          break;
        case LW_FIELD_BOOLEAN:
          if (*(const gboolean *) value)
            lw_json_put_boolean (&self->json, field->name, TRUE);
          break;
        case LW_FIELD_PATH:
          if (*(char *const *) value != NULL)
            put_path (self, field->name, *(char *const *) value);
          break;
        case LW_FIELD_TEXT:
        case LW_FIELD_OBJECT:
        default:
          if (*(char *const *) value != NULL)
            lw_json_put_string (&self->json, field->name, *(char *const *) value);
        }
    }
}

static double
read_number (const LwJson *json, LwRange range)
{
  double number = lw_json_get_number (json);

  if (number < range.start || number > range.end)
    lw_json_fail (json, _ ("%g is outside the limits of %g to %g"), number, range.start, range.end);

  return number;
}

static char *
read_text (const LwProjectReader *self, const LwJson *json, LwFieldKind kind)
{
  const char *text = lw_json_get_string (json);

  if (kind == LW_FIELD_OBJECT && (*text != '{' || !lw_json_is_valid (text)))
    lw_json_fail (json, _ ("expected the text of a JSON object"));

  return kind == LW_FIELD_PATH ? read_path (self, json) : g_strdup (text);
}

void
lw_project_read_fields (LwProjectReader *self,
                        const LwJson *json,
                        const LwField *fields,
                        gpointer object)
{
  for (const LwField *field = fields; field->name != NULL; field++)
    {
      LwJson member = lw_json_get_member (json, field->name);
      gpointer value = G_STRUCT_MEMBER_P (object, field->offset);

      if (member.node == NULL)
        continue;

      if (field->kind == LW_FIELD_NUMBER)
        {
          *(double *) value = read_number (&member, field->range);
        }
      else if (field->kind == LW_FIELD_BOOLEAN)
        {
          *(gboolean *) value = lw_json_get_boolean (&member);
        }
      else
        {
          g_free (*(char **) value);
          *(char **) value = read_text (self, &member, field->kind);
        }
    }
}

void
lw_project_put_settings (LwProjectWriter *self, const char *name, const LwSettings *settings)
{
  lw_json_begin (&self->json, name, '{');

  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);
      const char *value = lw_settings_get (settings, option->name);

      if (!lw_settings_is_set (settings, option->name))
        continue;

      if (lw_option_names_file (option, value))
        put_path (self, option->name, value);
      else
        lw_json_put_string (&self->json, option->name, value);
    }

  lw_json_end (&self->json, '}');
}

void
lw_project_read_settings (LwProjectReader *self, const LwJson *json, LwSettings *settings)
{
  g_auto (LwNameList) unknown = { 0 };

  for (LwJsonIter item = lw_json_walk_members (json);
       lw_json_next (&item) && lw_input_ok (self->input);)
    {
      LwJson member = item.value;
      const LwOption *option = lw_settings_find_option (settings, lw_json_get_name (&member));
      g_autoptr (GError) error = NULL;
      g_autofree char *value = NULL;

      if (option == NULL)
        {
          lw_name_list_add (&unknown, lw_json_get_name (&member));
          continue;
        }

      value =
        read_text (self, &member,
                   lw_option_names_file (option, lw_json_get_string (&member)) ? LW_FIELD_PATH
                                                                               : LW_FIELD_TEXT);
      if (!lw_settings_set (settings, option->name, value, &error))
        lw_json_fail (&member, "%s", error->message);
    }

  if (unknown.count > 0)
    lw_notes_add (self->input->notes,
                  _ ("settings that this release does not have are left out: %s"),
                  lw_name_list_finish (&unknown));
}
