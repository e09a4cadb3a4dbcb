/* What a Flatpak's sandbox keeps from view. */

#include "files/lw-sandbox.h"

/* The portal shows each file as MOUNT/ID/NAME, and Flatpak has two names for the mount. */
gboolean
lw_sandbox_shows_alone (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *mount = g_path_get_dirname (folder);
  g_autofree char *portal = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return g_str_equal (mount, portal) || g_str_equal (mount, "/run/flatpak/doc");
}

gboolean
lw_sandbox_may_hide_offered (const char *path)
{
  return g_getenv ("FLATPAK_ID") != NULL && g_path_is_absolute (path)
         && !g_file_test (path, G_FILE_TEST_EXISTS);
}

gboolean
lw_sandbox_may_hide (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return lw_sandbox_may_hide_offered (path)
         && (lw_sandbox_shows_alone (path) || !g_file_test (folder, G_FILE_TEST_IS_DIR));
}
