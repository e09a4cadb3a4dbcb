#include "files/lw-project-file.h"

#include "jobs/lw-export.h"

gboolean
lw_project_file_is_likely (const char *path)
{
  return lw_format_match_suffix (&lw_format_project, path) > 0;
}

gboolean
lw_project_file_write (const LwDocument *document, const char *path, GError **error)
{
  g_autoptr (LwSettings) settings = lw_settings_new (lw_format_project.write_options);

  /* The path is the project's own, a draft's, or one that the user confirmed. */
  return lw_export (&(LwExport){ document, &lw_format_project, settings, path, .force = TRUE },
                    NULL, NULL, NULL, error);
}
