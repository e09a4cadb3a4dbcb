#include "workspace/lw-exporter.h"

#include "lw-task.h"

struct _LwExporter
{
  GObject parent_instance;

  LwLastExport *last;
  LwNotes *notes;
  GCancellable *exporting;
};

G_DEFINE_FINAL_TYPE (LwExporter, lw_exporter, G_TYPE_OBJECT)

static void
announce (LwExporter *self, const LwExportTask *task)
{
  g_ptr_array_set_size (self->notes, 0);
  lw_notes_extend (self->notes, task->notes, NULL);
  g_signal_emit_by_name (self, "written");
}

void
lw_exporter_remember (LwExporter *self,
                      const LwExportTask *task,
                      GHashTable *overrides,
                      const char *source)
{
  lw_last_export_set (&self->last, NULL);
  self->last = lw_last_export_new (&(LwExport){ task->document, task->format, task->settings,
                                                task->path, .each_voice = task->each_voice },
                                   overrides, source);
  announce (self, task);
}

void
lw_exporter_resume (LwExporter *self, const LwLastExport *last)
{
  lw_last_export_set (&self->last, last);
}

static void
report (gpointer self, const LwExportTask *task)
{
  g_signal_emit_by_name (self, "progress", task);
}

static void
on_repeated (GObject *object, GAsyncResult *result, gpointer data)
{
  LwExporter *self = LW_EXPORTER (object);
  g_autoptr (GError) error = NULL;

  if (!lw_task_finish (&self->exporting, result))
    return;

  report (self, NULL);
  if (g_task_propagate_boolean (G_TASK (result), &error))
    announce (self, g_task_get_task_data (G_TASK (result)));
  else
    g_signal_emit_by_name (self, "failed", error->message);
}

gboolean
lw_exporter_repeat (LwExporter *self,
                    const LwDocument *present,
                    const LwPlanAssets *assets,
                    gboolean is_line)
{
  const LwLastExport *last = self->last;
  g_autoptr (LwDocument) document =
    last != NULL ? lw_last_export_dup_document (last, present) : NULL;

  if (document == NULL)
    return FALSE;

  /* An earlier one that still runs could finish later, and replace this one's file. */
  lw_exporter_cancel (self);
  self->exporting = g_cancellable_new ();

  lw_export_task_start (&(LwExport){ document, last->format, last->settings, last->path,
                                     assets->sound, assets->character,
                                     .each_voice = last->each_voice },
                        is_line, self, self->exporting, report, on_repeated);
  return TRUE;
}

void
lw_exporter_cancel (LwExporter *self)
{
  lw_task_stop (&self->exporting);
  report (self, NULL);
}

const LwLastExport *
lw_exporter_get_last (LwExporter *self)
{
  return self->last;
}

const LwNotes *
lw_exporter_get_notes (LwExporter *self)
{
  return self->notes;
}

static void
lw_exporter_finalize (GObject *object)
{
  LwExporter *self = LW_EXPORTER (object);

  lw_last_export_set (&self->last, NULL);
  g_ptr_array_unref (self->notes);

  G_OBJECT_CLASS (lw_exporter_parent_class)->finalize (object);
}

static void
lw_exporter_class_init (LwExporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_exporter_finalize;

  g_signal_new ("written", LW_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("progress", LW_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);
  g_signal_new ("failed", LW_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
lw_exporter_init (LwExporter *self)
{
  self->notes = lw_notes_new ();
}

LwExporter *
lw_exporter_new (void)
{
  return g_object_new (LW_TYPE_EXPORTER, NULL);
}
