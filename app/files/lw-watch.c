#include "files/lw-watch.h"

#include "io/lw-path.h"

typedef struct
{
  char *path;
  char *stamp; /* of the file as it was accepted; nullable */
  gboolean has_changed;
  GFileMonitor *monitor; /* nullable */
} Entry;

struct _LwWatch
{
  GObject parent_instance;

  GPtrArray *entries;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LwWatch, lw_watch, G_TYPE_OBJECT)

static void
on_quiet (gpointer data)
{
  LwWatch *self = data;

  self->timer = 0;
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];
      g_autofree char *stamp = lw_path_dup_stamp (entry->path);

      entry->has_changed = stamp != NULL && g_strcmp0 (stamp, entry->stamp) != 0;
    }

  g_signal_emit_by_name (self, "changed");
}

static void
on_event (LwWatch *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (LW_WATCH_QUIET_MS, on_quiet, self);
}

static Entry *
entry_new (LwWatch *watch, const char *path)
{
  g_autofree char *target = lw_path_dup_real (path); /* a link itself never changes */
  g_autoptr (GFile) file = g_file_new_for_path (target);
  Entry *self = g_new (Entry, 1);

  *self = (Entry){ g_strdup (path), lw_path_dup_stamp (path),
                   .monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL) };
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_event), watch,
                             G_CONNECT_SWAPPED);

  return self;
}

static void
entry_free (gpointer data)
{
  Entry *self = data;

  g_clear_object (&self->monitor);
  g_free (self->path);
  g_free (self->stamp);
  g_free (self);
}

static gboolean
has_path (gconstpointer entry, gconstpointer path)
{
  return g_str_equal (((const Entry *) entry)->path, path);
}

void
lw_watch_set_paths (LwWatch *self, const char *const *paths)
{
  for (guint i = self->entries->len; i-- > 0;)
    if (!g_strv_contains (paths, ((const Entry *) self->entries->pdata[i])->path))
      g_ptr_array_remove_index (self->entries, i);

  for (const char *const *path = paths; *path != NULL; path++)
    if (!g_ptr_array_find_with_equal_func (self->entries, *path, has_path, NULL))
      g_ptr_array_add (self->entries, entry_new (self, *path));

  g_signal_emit_by_name (self, "changed");
}

void
lw_watch_accept (LwWatch *self, const char *path)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      if (path == NULL || lw_path_is_same_file (path, entry->path))
        {
          g_free (entry->stamp);
          entry->stamp = lw_path_dup_stamp (entry->path);
          entry->has_changed = FALSE;
        }
    }

  g_signal_emit_by_name (self, "changed");
}

char **
lw_watch_dup_changed (LwWatch *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = self->entries->pdata[i];

      if (entry->has_changed)
        g_strv_builder_add (paths, entry->path);
    }

  return g_strv_builder_end (paths);
}

static void
lw_watch_finalize (GObject *object)
{
  LwWatch *self = LW_WATCH (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_ptr_array_unref (self->entries);

  G_OBJECT_CLASS (lw_watch_parent_class)->finalize (object);
}

static void
lw_watch_class_init (LwWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_watch_finalize;

  g_signal_new ("changed", LW_TYPE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_watch_init (LwWatch *self)
{
  self->entries = g_ptr_array_new_with_free_func (entry_free);
}

LwWatch *
lw_watch_new (void)
{
  return g_object_new (LW_TYPE_WATCH, NULL);
}
