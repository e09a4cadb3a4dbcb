/* Export All, which is the batch that the command line runs. */

#include "workspace/lw-open-episode-private.h"

#include "episode/lw-episode-export.h"
#include "files/lw-lifetime.h"
#include "lw-task.h"

#define PROGRESS_MS 100
#define MAX_NOTES 50

double
lw_open_episode_get_export_progress (LwOpenEpisode *self)
{
  LwBatch *batch = self->batch;
  double done;

  if (batch == NULL || batch->items->len == 0)
    return 0;

  done = g_atomic_int_get (&batch->n_settled) + g_atomic_int_get (&batch->n_thousandths) / 1000.0;
  return CLAMP (done / batch->items->len, 0, 1);
}

static gboolean
on_progress_due (gpointer self)
{
  g_object_notify (self, "export-progress");
  return G_SOURCE_CONTINUE;
}

static void
export_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  lw_batch_run (data, cancellable, NULL, NULL);
  g_task_return_boolean (task, TRUE);
}

static char **
list_failures (const LwBatch *batch)
{
  g_autoptr (GStrvBuilder) causes = g_strv_builder_new ();

  for (guint i = 0; i < batch->items->len; i++)
    {
      const LwBatchItem *item = batch->items->pdata[i];

      if (item->error != NULL)
        g_strv_builder_add (causes, item->error);
    }

  return g_strv_builder_end (causes);
}

static void
on_exported (GObject *object, GAsyncResult *result, gpointer data)
{
  LwOpenEpisode *self = LW_OPEN_EPISODE (object);
  g_autoptr (LwBatch) batch = g_steal_pointer (&self->batch);
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->exporting);
  g_autofree char *summary = lw_batch_describe (batch);
  g_auto (GStrv) failures = list_failures (batch);
  g_autoptr (LwNotes) notes = lw_batch_gather_notes (batch, MAX_NOTES);

  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_object_notify (object, "exporting");
  g_object_notify (object, "export-progress");
  g_signal_emit_by_name (self, "exported", summary, failures,
                         g_cancellable_is_cancelled (cancellable), notes);

  lw_open_episode_update_loading (self);
  lw_lifetime_release ();
}

void
lw_open_episode_export_all (LwOpenEpisode *self)
{
  g_autoptr (GHashTable) documents = NULL;

  if (self->exporting != NULL || self->is_closed || self->work->episode->targets->len == 0)
    return;

  documents = lw_episode_work_dup_documents (self->work);
  self->batch = lw_episode_new_batch (self->work->episode, documents, NULL);
  self->progress_timer = g_timeout_add (PROGRESS_MS, on_progress_due, self);
  lw_lifetime_hold ();
  lw_task_start (&self->exporting, self, export_thread, self->batch, NULL, on_exported);
  g_object_notify (G_OBJECT (self), "exporting");
}

gboolean
lw_open_episode_is_exporting (LwOpenEpisode *self)
{
  return self->exporting != NULL;
}

/* It still tells what it has done. */
void
lw_open_episode_cancel_export (LwOpenEpisode *self)
{
  g_cancellable_cancel (self->exporting);
}
