#include "files/lw-recent.h"

#include <gio/gio.h>

/* More than any list shows, since some will have been moved or be on a drive that is away. */
#define MAX_KEPT 20

static char *
dup_list_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "lipwright", "recent", NULL);
}

static char **
dup_uris (void)
{
  g_autofree char *path = dup_list_path ();
  g_autofree char *text = NULL;

  return g_uri_list_extract_uris (g_file_get_contents (path, &text, NULL, NULL) ? text : "");
}

char **
lw_recent_dup_paths (void)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_auto (GStrv) uris = dup_uris ();

  for (guint i = 0; i < MAX_KEPT && uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_strv_builder_add (paths, path);
    }

  return g_strv_builder_end (paths);
}

void
lw_recent_add (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *list_path = dup_list_path ();
  g_autofree char *folder = g_path_get_dirname (list_path);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) uris = dup_uris ();

  g_string_append_printf (text, "%s\n", uri);
  for (guint i = 0; i < MAX_KEPT - 1 && uris[i] != NULL; i++)
    if (!g_str_equal (uris[i], uri))
      g_string_append_printf (text, "%s\n", uris[i]);

  /* The list is worth neither a wait for the disk nor a message. */
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (list_path, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_NONE,
                            0600, NULL);
}
