#include "lw-demo.h"

#include <gio/gio.h>

const char *const lw_demo_recipe[] = { "cue-amount=0.6", NULL };

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "lipwright", "demo", NULL);
}

char **
lw_demo_unpack (GError **error)
{
  static const char *const names[] = { "demo.pgo", "demo.csv", "demo.ogg" };
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autofree char *folder = dup_folder ();

  /* If this fails, so does writing the first file, with the cause. */
  g_mkdir_with_parents (folder, 0700);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *resource = g_strconcat ("/org/lipwright/Lipwright/demo/", names[i], NULL);
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, 0, error);

      if (bytes == NULL
          || !g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL),
                                        g_bytes_get_size (bytes), G_FILE_SET_CONTENTS_CONSISTENT,
                                        0600, error))
        return NULL;
      g_strv_builder_add (paths, path);
    }

  return g_strv_builder_end (paths);
}

gboolean
lw_demo_owns (const char *path)
{
  g_autofree char *folder = dup_folder ();

  return g_str_has_prefix (path, folder);
}
