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
  gboolean is_line; /* of an episode, whose cast may lend a character */

  int percent;             /* atomic; -1 until the writer reports any, as only a render does */
  LwExportSummary summary; /* these two are set once it has run */
  LwNotes *notes;
} LwExportTask;

typedef void (*LwExportProgressFunc) (gpointer owner, const LwExportTask *task);

/* Calls @on_done on @owner. Its result's task data is the LwExportTask, and it propagates a
 * boolean. Until then the application stays, even with no window, and @on_progress is called a few
 * times a second if there is any. */
void lw_export_task_start (const LwExport *export,
                           gboolean is_line,
                           gpointer owner,
                           GCancellable *cancellable,
                           LwExportProgressFunc on_progress,
                           GAsyncReadyCallback on_done);
