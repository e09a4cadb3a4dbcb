#pragma once

#include <gio/gio.h>

/* A task for a thread, which keeps @owner alive until it has called @on_done on it.
 *
 * @owner is not the task's source object: the thread may be the last to let go of the task, and a
 * widget, or anything that widgets listen to, must not end its life there. */
GTask *lw_task_new (gpointer owner, GCancellable *cancellable, GAsyncReadyCallback on_done);

/* A slot is a cancellable that is set while one kind of work runs. */

/* Runs @func on a thread, in place of any earlier work in @slot, whose result is then stale. */
void lw_task_start (GCancellable **slot,
                    gpointer owner,
                    GTaskThreadFunc func,
                    gpointer data,
                    GDestroyNotify destroy,
                    GAsyncReadyCallback on_done);

/* Empties @slot, unless @result is stale: then it returns %FALSE. */
gboolean lw_task_finish (GCancellable **slot, GAsyncResult *result);
void lw_task_stop (GCancellable **slot);
