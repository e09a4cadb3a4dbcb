#pragma once

#include "bake/plan/lw-plan.h"
#include "files/lw-export-task.h"
#include "workspace/lw-last-export.h"

/* Remembers a clip's last export, and writes it again on another thread.
 *
 * Signals:
 *   "written" ()      the last export was, and the notes are its own
 *   "progress" (task) of a render that is repeated, and %NULL once it has ended
 *   "failed" (cause) */
#define LW_TYPE_EXPORTER (lw_exporter_get_type ())
G_DECLARE_FINAL_TYPE (LwExporter, lw_exporter, LW, EXPORTER, GObject)

LwExporter *lw_exporter_new (void);

/* Makes @task, which was written, the last. See lw_last_export_new() for the others. */
void lw_exporter_remember (LwExporter *self,
                           const LwExportTask *task,
                           GHashTable *overrides,
                           const char *source);

/* Makes @last, of an earlier clip, its own. */
void lw_exporter_resume (LwExporter *self, const LwLastExport *last);

/* Returns %FALSE if the user must be asked instead. */
gboolean lw_exporter_repeat (LwExporter *self,
                             const LwDocument *present,
                             const LwPlanAssets *assets,
                             gboolean is_line);

void lw_exporter_cancel (LwExporter *self);

/* Nullable. */
const LwLastExport *lw_exporter_get_last (LwExporter *self);
const LwNotes *lw_exporter_get_notes (LwExporter *self);
