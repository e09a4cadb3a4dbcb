#include "files/lw-export-task.h"

#include "episode/lw-episode-character.h"
#include "files/lw-lifetime.h"
#include "lw-task.h"

#define PROGRESS_MS 100

/* What the main thread keeps while a task runs. */
typedef struct
{
  GTask *task;
  gpointer owner;
  LwExportProgressFunc on_progress;
  guint timer;
} Watch;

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
store_progress (double fraction, gpointer data)
{
  g_atomic_int_set (&((LwExportTask *) data)->percent, (int) (100 * fraction));
}

static void
export_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  LwExportTask *self = data;
  g_autoptr (LwDocument) document = lw_document_copy (self->document);
  LwExport export = { document,    self->format,     self->settings,
                      self->path,  self->sound,      self->character,
                      self->force, self->each_voice, { store_progress, self } };
  GError *error = NULL;

  if ((!self->is_line
       || lw_episode_lend_character (self->format, self->settings, document, self->notes, &error))
      && lw_export (&export, &self->summary, self->notes, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static gboolean
pass_on_progress (gpointer data)
{
  const Watch *watch = data;
  const LwExportTask *self = g_task_get_task_data (watch->task);

  if (g_atomic_int_get (&self->percent) >= 0
      && !g_cancellable_is_cancelled (g_task_get_cancellable (watch->task)))
    watch->on_progress (watch->owner, self);

  return G_SOURCE_CONTINUE;
}

static void
end_watch (Watch *watch)
{
  g_source_remove (watch->timer);
  g_free (watch);
  lw_lifetime_release ();
}

static void
begin_watch (GTask *task, gpointer owner, LwExportProgressFunc on_progress)
{
  Watch *watch = g_new (Watch, 1);

  *watch =
    (Watch){ task, owner, on_progress, g_timeout_add (PROGRESS_MS, pass_on_progress, watch) };
  lw_lifetime_hold ();
  g_signal_connect_swapped (task, "notify::completed", G_CALLBACK (end_watch), watch);
}

void
lw_export_task_start (const LwExport *export,
                      gboolean is_line,
                      gpointer owner,
                      GCancellable *cancellable,
                      LwExportProgressFunc on_progress,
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
    .is_line = is_line,
    .percent = -1,
    .notes = lw_notes_new (),
  };
  g_task_set_task_data (task, self, task_free);
  begin_watch (task, owner, on_progress);
  g_task_run_in_thread (task, export_thread);
}
