#include "files/lw-export-task.h"

#include "lw-task.h"

static void
task_free (gpointer data)
{
  LwExportTask *self = data;

  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  lw_settings_free (self->settings);
  g_free (self->path);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
export_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  LwExportTask *self = data;
  LwExport export = { self->document, self->format,    self->settings, self->path,
                      self->sound,    self->character, self->force,    self->each_voice };
  GError *error = NULL;

  if (lw_export (&export, &self->summary, self->notes, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
lw_export_task_start (const LwExport *export,
                      gpointer owner,
                      GCancellable *cancellable,
                      GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = lw_task_new (owner, cancellable, on_done);
  LwExportTask *self = g_new (LwExportTask, 1);

  *self = (LwExportTask){
    lw_document_ref (export->document),
    export->sound != NULL ? lw_sound_ref (export->sound) : NULL,
    export->character != NULL ? lw_character_ref (export->character) : NULL,
    export->format,
    lw_settings_copy (export->settings),
    g_strdup (export->path),
    .force = export->force,
    .each_voice = export->each_voice,
    .notes = lw_notes_new (),
  };
  g_task_set_task_data (task, self, task_free);
  g_task_run_in_thread (task, export_thread);
}
