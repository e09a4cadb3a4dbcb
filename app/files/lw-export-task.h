#pragma once

#include "jobs/lw-export.h"

/* An export on another thread. */
typedef struct
{
  LwDocument *document;
  LwSound *sound;         /* nullable */
  LwCharacter *character; /* nullable */
  const LwFormat *format;
  LwSettings *settings;
  char *path; /* %NULL only tries the export out */
  gboolean force;
  gboolean each_voice;

  LwExportSummary summary; /* these two are set once it has run */
  LwNotes *notes;
} LwExportTask;

/* Calls @on_done on @owner. Its result's task data is the LwExportTask, and it propagates a
 * boolean. */
void lw_export_task_start (const LwExport *export,
                           gpointer owner,
                           GCancellable *cancellable,
                           GAsyncReadyCallback on_done);
