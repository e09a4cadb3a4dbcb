#include "files/lw-memory.h"

static char *
dup_path (LwMemory self)
{
  return g_build_filename (g_get_user_config_dir (), "lipwright", self.file, NULL);
}

static GKeyFile *
load (LwMemory self)
{
  g_autofree char *path = dup_path (self);
  GKeyFile *file = g_key_file_new ();

  g_key_file_load_from_file (file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);

  return file;
}

static gboolean
save (LwMemory self, GKeyFile *file, GError **error)
{
  g_autofree char *path = dup_path (self);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);

  return g_key_file_save_to_file (file, path, error);
}

/* Values are escaped as in a URI, since a path need not be UTF-8. */

static char *
read_value (LwMemory self, GKeyFile *file, const char *name)
{
  g_autofree char *escaped = g_key_file_get_value (file, self.group, name, NULL);

  return g_uri_unescape_string (escaped, NULL);
}

static void
write_value (LwMemory self, GKeyFile *file, const char *name, const char *value)
{
  g_autofree char *escaped = g_uri_escape_string (value != NULL ? value : "", "/=,:", TRUE);

  g_key_file_set_value (file, self.group, name, escaped);
}

char *
lw_memory_dup (LwMemory self, const char *name)
{
  g_autoptr (GKeyFile) file = load (self);

  return read_value (self, file, name);
}

void
lw_memory_set (LwMemory self, const char *name, const char *value)
{
  g_autoptr (GKeyFile) file = load (self);

  write_value (self, file, name, value);
  save (self, file, NULL);
}

void
lw_memory_recall (LwMemory self, LwSettings *settings, const char *const *except)
{
  g_autoptr (GKeyFile) file = load (self);

  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const char *name = lw_settings_get_option (settings, i)->name;
      g_autofree char *value = read_value (self, file, name);

      if (value != NULL && (except == NULL || !g_strv_contains (except, name)))
        lw_settings_set (settings, name, *value != '\0' ? value : NULL, NULL);
    }
}

gboolean
lw_memory_store (LwMemory self,
                 const LwSettings *settings,
                 const char *const *except,
                 GError **error)
{
  g_autoptr (GKeyFile) file = load (self);

  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const char *name = lw_settings_get_option (settings, i)->name;

      if (except == NULL || !g_strv_contains (except, name))
        write_value (self, file, name,
                     lw_settings_is_set (settings, name) ? lw_settings_get (settings, name) : NULL);
    }

  return save (self, file, error);
}
