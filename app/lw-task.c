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
