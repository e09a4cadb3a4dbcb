#include "session/lw-listening-task.h"

#include "lw-task.h"

static void
task_free (gpointer data)
{
  LwListeningTask *self = data;

  lw_sound_unref (self->sound);
  g_free (self->text);
  lw_settings_free (self->settings);
  g_clear_pointer (&self->hearing, lw_hearing_free);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
on_progress (double fraction, gpointer data)
{
  g_atomic_int_set (&((LwListeningTask *) data)->thousandths, (int) (1000 * fraction));
}

static void
listen_thread (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  LwListeningTask *self = data;
  LwListening listening = {
    self->sound, self->text, self->settings, &self->range, on_progress, self
  };
  GError *error = NULL;

  self->hearing = lw_speech_analyse (&listening, self->notes, cancellable, &error);
  if (self->hearing != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

LwListeningTask *
lw_listening_task_start (const LwSound *sound,
                         const char *text,
                         const LwSettings *settings,
                         LwRange range,
                         gpointer owner,
                         GCancellable *cancellable,
                         GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = lw_task_new (owner, cancellable, on_done);
  LwListeningTask *self = g_new (LwListeningTask, 1);

  *self = (LwListeningTask){ lw_sound_ref (sound), g_strdup (text), lw_settings_copy (settings),
                             range, .notes = lw_notes_new () };
  g_task_set_task_data (task, self, task_free);
  g_task_run_in_thread (task, listen_thread);

  return self;
}

double
lw_listening_task_get_fraction (const LwListeningTask *self)
{
  return g_atomic_int_get (&self->thousandths) / 1000.0;
}
