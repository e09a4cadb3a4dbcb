#include "files/lw-recent-files.h"

#include <gio/gio.h>

/* More than any list shows, since some will have been moved or be on a drive that is away. */
#define MAX_KEPT 20

struct _LwRecentFiles
{
  GObject parent_instance;

  char *list_path;
};

G_DEFINE_FINAL_TYPE (LwRecentFiles, lw_recent_files, G_TYPE_OBJECT)

static char **
dup_uris (LwRecentFiles *self)
{
  g_autofree char *text = NULL;

  return g_uri_list_extract_uris (g_file_get_contents (self->list_path, &text, NULL, NULL) ? text
                                                                                           : "");
}

char **
lw_recent_files_dup_paths (LwRecentFiles *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_auto (GStrv) uris = dup_uris (self);

  for (guint i = 0; i < MAX_KEPT && uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_strv_builder_add (paths, path);
    }

  return g_strv_builder_end (paths);
}

void
lw_recent_files_add (LwRecentFiles *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);

  g_autofree char *folder = g_path_get_dirname (self->list_path);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) uris = dup_uris (self);

  g_string_append_printf (text, "%s\n", uri);
  for (guint i = 0; i < MAX_KEPT - 1 && uris[i] != NULL; i++)
    if (!g_str_equal (uris[i], uri))
      g_string_append_printf (text, "%s\n", uris[i]);

  /* The list is worth neither a wait for the disk nor a message. */
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (self->list_path, text->str, (gssize) text->len,
                            G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  g_signal_emit_by_name (self, "changed");
}

static void
lw_recent_files_finalize (GObject *object)
{
  LwRecentFiles *self = LW_RECENT_FILES (object);

  g_free (self->list_path);

  G_OBJECT_CLASS (lw_recent_files_parent_class)->finalize (object);
}

static void
lw_recent_files_class_init (LwRecentFilesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_recent_files_finalize;

  g_signal_new ("changed", LW_TYPE_RECENT_FILES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_recent_files_init (LwRecentFiles *self)
{
  self->list_path = g_build_filename (g_get_user_state_dir (), "lipwright", "recent", NULL);
}

LwRecentFiles *
lw_recent_files_new (void)
{
  return g_object_new (LW_TYPE_RECENT_FILES, NULL);
}
