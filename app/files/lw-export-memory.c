#include "files/lw-export-memory.h"

/* One group for each format. Values are escaped as in a URI, since a path need not be UTF-8. */
static GKeyFile *
load (char **path)
{
  GKeyFile *file = g_key_file_new ();

  *path = g_build_filename (g_get_user_config_dir (), "lipwright", "export.ini", NULL);
  g_key_file_load_from_file (file, *path, G_KEY_FILE_KEEP_COMMENTS, NULL);

  return file;
}

/* These belong to one clip, and would be wrong for the next. */
static gboolean
is_remembered (const LwOption *option)
{
  return !g_str_equal (option->name, "sound") && !g_str_equal (option->name, "time");
}

LwSettings *
lw_export_recall (const LwFormat *format)
{
  LwSettings *settings = lw_settings_new (format->write_options);
  g_autofree char *path = NULL;
  g_autoptr (GKeyFile) file = load (&path);

  for (const LwOption *option = format->write_options; option != NULL && option->name != NULL;
       option++)
    {
      g_autofree char *escaped = g_key_file_get_value (file, format->id, option->name, NULL);
      g_autofree char *value = g_uri_unescape_string (escaped, NULL);

      /* A value that is no longer allowed gives way to the default, which the dialog then shows. */
      lw_settings_set (settings, option->name, value, NULL);
    }

  return settings;
}

gboolean
lw_export_remember (const LwFormat *format, const LwSettings *settings, GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (GKeyFile) file = load (&path);
  g_autofree char *folder = g_path_get_dirname (path);

  for (const LwOption *option = format->write_options; option != NULL && option->name != NULL;
       option++)
    {
      gboolean is_kept = is_remembered (option) && lw_settings_is_set (settings, option->name);
      g_autofree char *escaped =
        is_kept ? g_uri_escape_string (lw_settings_get (settings, option->name), "/=,:", TRUE)
                : NULL;

      if (is_kept)
        g_key_file_set_value (file, format->id, option->name, escaped);
      else
        g_key_file_remove_key (file, format->id, option->name, NULL);
    }

  g_mkdir_with_parents (folder, 0700);
  return g_key_file_save_to_file (file, path, error);
}
