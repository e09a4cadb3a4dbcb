#include "workspace/lw-media-link.h"

#include "files/lw-watch.h"
#include "io/lw-path.h"
#include "lw-task.h"

struct _LwMediaLink
{
  GObject parent_instance;

  LwMediaKind kind;
  char *path;
  char *stamp; /* of the file when it was last read, or tried */
  LwMedia *media;
  char *problem;
  LwWatch *watch;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (LwMediaLink, lw_media_link, G_TYPE_OBJECT)

static GList *all_links;

typedef struct
{
  LwMediaKind kind;
  char *path;
} Request;

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->path);
  g_free (data);
}

static void
load_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  LwMedia *media = lw_media_load (request->kind, request->path, cancellable, &error);

  if (media != NULL)
    g_task_return_pointer (task, media, (GDestroyNotify) lw_media_unref);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwMediaLink *self = LW_MEDIA_LINK (object);
  gboolean is_first = self->media == NULL && self->problem == NULL;
  g_autoptr (GError) error = NULL;

  if (!lw_task_finish (&self->loading, result))
    return;

  g_clear_pointer (&self->media, lw_media_unref);
  self->media = g_task_propagate_pointer (G_TASK (result), &error);
  g_free (self->problem);
  self->problem = error != NULL ? g_strdup (error->message) : NULL;

  g_signal_emit_by_name (self, "changed");
  if (is_first && error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
  else if (!is_first && error == NULL)
    g_signal_emit_by_name (self, "reloaded");
}

static void
load (LwMediaLink *self)
{
  Request request = { self->kind, g_strdup (self->path) };

  g_free (self->stamp);
  self->stamp = lw_path_dup_stamp (self->path);
  lw_task_start (&self->loading, self, load_thread, g_memdup2 (&request, sizeof request),
                 request_free, on_loaded);
}

static gboolean
is_stale (LwMediaLink *self)
{
  g_autofree char *stamp = self->path != NULL ? lw_path_dup_stamp (self->path) : NULL;

  return stamp != NULL && g_strcmp0 (stamp, self->stamp) != 0;
}

static void
on_disk_changed (LwMediaLink *self)
{
  if (!is_stale (self))
    return;

  load (self);
  g_signal_emit_by_name (self, "changed");
}

/* Voices and lines take turns with the same few characters, each of which is slow to read. */
static const LwMedia *
find_shared (LwMediaLink *self, const char *path)
{
  for (const GList *each = all_links; each != NULL; each = each->next)
    {
      const LwMediaLink *other = each->data;

      if (self->kind == LW_MEDIA_CHARACTER && other->kind == self->kind
          && lw_media_is_at (other->media, path))
        return other->media;
    }

  return NULL;
}

void
lw_media_link_set_path (LwMediaLink *self, const char *path, const LwMedia *loaded)
{
  if (!lw_media_is_at (loaded, path))
    loaded = NULL;
  if (g_strcmp0 (path, self->path) == 0 && (loaded == NULL || loaded == self->media))
    return;

  if (loaded == NULL)
    loaded = find_shared (self, path);

  lw_task_stop (&self->loading);
  g_clear_pointer (&self->media, lw_media_unref);
  g_free (self->path);
  self->media = lw_media_ref (loaded);
  self->path = g_strdup (path);
  g_clear_pointer (&self->problem, g_free);
  g_free (self->stamp);
  self->stamp = loaded != NULL ? g_strdup (loaded->stamp) : NULL;

  if (path != NULL && (loaded == NULL || is_stale (self)))
    load (self);
  lw_watch_set_paths (self->watch, (const char *[]){ path, NULL });
  g_signal_emit_by_name (self, "changed");
}

const LwMedia *
lw_media_link_get_media (LwMediaLink *self)
{
  return self->media;
}

const char *
lw_media_link_get_problem (LwMediaLink *self)
{
  return self->problem;
}

gboolean
lw_media_link_is_loading (LwMediaLink *self)
{
  return self->loading != NULL;
}

void
lw_media_link_cancel (LwMediaLink *self)
{
  lw_task_stop (&self->loading);
  g_signal_emit_by_name (self, "changed");
}

static void
lw_media_link_finalize (GObject *object)
{
  LwMediaLink *self = LW_MEDIA_LINK (object);

  all_links = g_list_remove (all_links, self);
  g_free (self->path);
  g_free (self->stamp);
  g_clear_pointer (&self->media, lw_media_unref);
  g_free (self->problem);
  g_object_unref (self->watch);

  G_OBJECT_CLASS (lw_media_link_parent_class)->finalize (object);
}

static void
lw_media_link_class_init (LwMediaLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_media_link_finalize;

  g_signal_new ("changed", LW_TYPE_MEDIA_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("reloaded", LW_TYPE_MEDIA_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("failed", LW_TYPE_MEDIA_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

static void
lw_media_link_init (LwMediaLink *self)
{
  all_links = g_list_prepend (all_links, self);
  self->watch = lw_watch_new ();
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_disk_changed), self,
                           G_CONNECT_SWAPPED);
}

LwMediaLink *
lw_media_link_new (LwMediaKind kind)
{
  LwMediaLink *self = g_object_new (LW_TYPE_MEDIA_LINK, NULL);

  self->kind = kind;
  return self;
}
