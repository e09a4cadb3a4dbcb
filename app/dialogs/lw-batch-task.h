#pragma once

#include "jobs/lw-batch.h"

/* A batch on another thread. */
typedef struct
{
  LwBatch *batch;
  char *input;
  int n_items; /* atomic; 0 until the folder has been walked */
} LwBatchTask;

/* Takes @batch, runs it on the folder @input, writes its report and calls @on_done on @owner.
 * Returns a reference to the task, whose data is the LwBatchTask and which propagates a boolean. */
GTask *lw_batch_task_start (LwBatch *batch,
                            const char *input,
                            gpointer owner,
                            GCancellable *cancellable,
                            GAsyncReadyCallback on_done);

/* Once it has run: its first failures and its notes, and then @error or, if
 * that is %NULL, where the report is. */
char *lw_batch_task_dup_remarks (const LwBatchTask *self, const GError *error);

/* The paths of the sounds that it made cues for. */
char **lw_batch_task_dup_sounds (const LwBatchTask *self);
