#include "preview/lw-mouth-link.h"

#include "lw-task.h"

struct _LwMouthLink
{
  GObject parent_instance;

  char *folder;
  char *head_path; /* nullable, as are the next two */
  LwMouthSet *mouths;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (LwMouthLink, lw_mouth_link, G_TYPE_OBJECT)

static GList *all_links;

static void
load_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  char **paths = data;

  g_task_return_pointer (task, lw_mouth_set_load (paths[0], paths[1], cancellable),
                         (GDestroyNotify) lw_mouth_set_unref);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwMouthLink *self = LW_MOUTH_LINK (object);

  if (!lw_task_finish (&self->loading, result))
    return;

  g_clear_pointer (&self->mouths, lw_mouth_set_unref);
  self->mouths = g_task_propagate_pointer (G_TASK (result), NULL);
  g_signal_emit_by_name (self, "changed");
}

void
lw_mouth_link_refresh (LwMouthLink *self)
{
  if (self->loading == NULL && (self->mouths == NULL || lw_mouth_set_is_stale (self->mouths)))
    lw_task_start (&self->loading, self, load_thread,
                   g_strdupv ((char *[]){ self->folder, self->head_path, NULL }),
                   (GDestroyNotify) g_strfreev, on_loaded);
}

static gboolean
is_for (LwMouthLink *self, const LwCastMember *look)
{
  return self != NULL ? g_strcmp0 (self->folder, look->mouths_path) == 0
                          && g_strcmp0 (self->head_path, look->head_path) == 0
                      : look->mouths_path == NULL;
}

static LwMouthLink *
acquire (const LwCastMember *look)
{
  LwMouthLink *self;

  for (const GList *each = all_links; each != NULL; each = each->next)
    if (is_for (each->data, look))
      return g_object_ref (each->data);

  self = g_object_new (LW_TYPE_MOUTH_LINK, NULL);
  self->folder = g_strdup (look->mouths_path);
  self->head_path = g_strdup (look->head_path);
  all_links = g_list_prepend (all_links, self);

  return self;
}

gboolean
lw_mouth_link_follow (LwMouthLink **link,
                      const LwCastMember *look,
                      GCallback on_changed,
                      gpointer owner)
{
  if (is_for (*link, look))
    return FALSE;

  /* One handler only, since an owner may hold the same link twice. */
  if (*link != NULL)
    g_signal_handler_disconnect (
      *link, g_signal_handler_find (*link, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, owner));
  g_clear_object (link);

  if (look->mouths_path != NULL)
    {
      *link = acquire (look);
      g_signal_connect_object (*link, "changed", on_changed, owner, G_CONNECT_SWAPPED);
      lw_mouth_link_refresh (*link);
    }

  return TRUE;
}

gboolean
lw_mouth_link_is_loading (LwMouthLink *self)
{
  return self != NULL && self->mouths == NULL;
}

const LwMouthSet *
lw_mouth_link_get_mouths (LwMouthLink *self)
{
  return self != NULL && self->mouths != NULL && !lw_mouth_set_is_empty (self->mouths)
           ? self->mouths
           : NULL;
}

const char *
lw_mouth_link_get_problem (LwMouthLink *self)
{
  return self != NULL && self->mouths != NULL ? lw_mouth_set_get_problem (self->mouths) : NULL;
}

static void
lw_mouth_link_finalize (GObject *object)
{
  LwMouthLink *self = LW_MOUTH_LINK (object);

  all_links = g_list_remove (all_links, self);
  g_clear_pointer (&self->mouths, lw_mouth_set_unref);
  g_free (self->folder);
  g_free (self->head_path);

  G_OBJECT_CLASS (lw_mouth_link_parent_class)->finalize (object);
}

static void
lw_mouth_link_class_init (LwMouthLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_mouth_link_finalize;
  g_signal_new ("changed", LW_TYPE_MOUTH_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
lw_mouth_link_init (LwMouthLink *self)
{
}
