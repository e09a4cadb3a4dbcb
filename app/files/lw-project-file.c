#include "files/lw-project-file.h"

#include "jobs/lw-export.h"

gboolean
lw_project_file_is_likely (const char *path)
{
  return lw_format_match_suffix (&lw_format_project, path) > 0;
}

char *
lw_project_file_dup_spare_path (const char *path)
{
  int length = (int) (strlen (path) - lw_format_match_suffix (&lw_format_project, path));

  for (guint number = 2;; number++)
    {
      g_autofree char *spare = g_strdup_printf ("%.*s-%u" LW_PROJECT_SUFFIX, length, path, number);

      if (!g_file_test (spare, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&spare);
    }
}

gboolean
lw_project_file_write (const LwDocument *document, const char *path, GError **error)
{
  g_autoptr (LwSettings) settings = lw_settings_new (lw_format_project.write_options);

  /* The path is the project's own, a draft's, or one that the user confirmed. */
  return lw_export (&(LwExport){ document, &lw_format_project, settings, path, .force = TRUE },
                    NULL, NULL, NULL, error);
}
