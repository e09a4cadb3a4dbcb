#include "lw-task.h"

typedef struct
{
  GObject *owner;
  GAsyncReadyCallback on_done;
} Ending;

static void
on_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Ending *ending = data;

  ending->on_done (ending->owner, result, NULL);
  g_object_unref (ending->owner);
}

GTask *
lw_task_new (gpointer owner, GCancellable *cancellable, GAsyncReadyCallback on_done)
{
  Ending *ending = g_new (Ending, 1);

  *ending = (Ending){ g_object_ref (owner), on_done };

  return g_task_new (NULL, cancellable, on_ended, ending);
}

void
lw_task_start (GCancellable **slot,
               gpointer owner,
               GTaskThreadFunc func,
               gpointer data,
               GDestroyNotify destroy,
               GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = NULL;

  lw_task_stop (slot);
  *slot = g_cancellable_new ();
  task = lw_task_new (owner, *slot, on_done);
  g_task_set_task_data (task, data, destroy);
  g_task_run_in_thread (task, func);
}

gboolean
lw_task_finish (GCancellable **slot, GAsyncResult *result)
{
  if (g_task_get_cancellable (G_TASK (result)) != *slot)
    return FALSE;

  g_clear_object (slot);
  return TRUE;
}

void
lw_task_stop (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
