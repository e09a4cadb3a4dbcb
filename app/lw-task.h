#pragma once

#include <gio/gio.h>

/* A task for a thread, which keeps @owner alive until it has called @on_done on it.
 *
 * @owner is not the task's source object: the thread may be the last to let go of the task, and a
 * widget, or anything that widgets listen to, must not end its life there. */
GTask *lw_task_new (gpointer owner, GCancellable *cancellable, GAsyncReadyCallback on_done);
