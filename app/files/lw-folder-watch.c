#include "files/lw-folder-watch.h"

#include "files/lw-watch.h"

struct _LwFolderWatch
{
  GObject parent_instance;

  GHashTable *paths;    /* a set */
  GHashTable *monitors; /* from a folder to its GFileMonitor */
  GHashTable *changed;  /* a set of the strings in @paths */
  guint timer;
};

G_DEFINE_FINAL_TYPE (LwFolderWatch, lw_folder_watch, G_TYPE_OBJECT)

static void
on_quiet (gpointer data)
{
  g_autoptr (LwFolderWatch) self = g_object_ref (data);

  self->timer = 0;
  g_signal_emit_by_name (self, "changed", self->changed);
  g_hash_table_remove_all (self->changed);
}

static void
on_event (LwFolderWatch *self, GFile *file)
{
  char *path = g_hash_table_lookup (self->paths, g_file_peek_path (file));

  if (path == NULL)
    return;

  g_hash_table_add (self->changed, path);
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (LW_WATCH_QUIET_MS, on_quiet, self);
}

void
lw_folder_watch_add (LwFolderWatch *self, const char *path)
{
  g_autofree char *folder = NULL;
  g_autoptr (GFile) file = NULL;
  GFileMonitor *monitor;

  if (path == NULL || g_hash_table_contains (self->paths, path))
    return;

  g_hash_table_add (self->paths, g_strdup (path));
  folder = g_path_get_dirname (path);
  if (g_hash_table_contains (self->monitors, folder))
    return;

  file = g_file_new_for_path (folder);
  monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;

  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_event), self, G_CONNECT_SWAPPED);
  g_hash_table_insert (self->monitors, g_steal_pointer (&folder), monitor);
}

static void
lw_folder_watch_finalize (GObject *object)
{
  LwFolderWatch *self = LW_FOLDER_WATCH (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->changed);
  g_hash_table_unref (self->paths);

  G_OBJECT_CLASS (lw_folder_watch_parent_class)->finalize (object);
}

static void
lw_folder_watch_class_init (LwFolderWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_folder_watch_finalize;

  g_signal_new ("changed", LW_TYPE_FOLDER_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_HASH_TABLE);
}

static void
lw_folder_watch_init (LwFolderWatch *self)
{
  self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->changed = g_hash_table_new (g_str_hash, g_str_equal);
}

LwFolderWatch *
lw_folder_watch_new (void)
{
  return g_object_new (LW_TYPE_FOLDER_WATCH, NULL);
}
