#include "workspace/lw-speech-task.h"

#include "jobs/lw-transcript-file.h"
#include "lw-task.h"

static void
task_free (gpointer data)
{
  LwSpeechTask *self = data;

  lw_sound_unref (self->sound);
  g_free (self->text);
  lw_settings_free (self->settings);
  g_clear_pointer (&self->speech_result, lw_speech_result_free);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
on_progress (double fraction, gpointer data)
{
  g_atomic_int_set (&((LwSpeechTask *) data)->thousandths, (int) (1000 * fraction));
}

static void
analyse_thread (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  LwSpeechTask *self = data;
  GError *error = NULL;
  g_autoptr (LwTimedTranscript) timed =
    self->text != NULL ? lw_transcript_parse_timed (self->text, self->settings, self->notes, &error)
                       : NULL;
  LwSpeechRequest request = { self->sound, self->text, self->settings, &self->range,
                              on_progress, self,       timed };

  if (error == NULL)
    self->speech_result = lw_speech_analyse (&request, self->notes, cancellable, &error);
  if (self->speech_result != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

LwSpeechTask *
lw_speech_task_start (const LwSound *sound,
                      const char *text,
                      const LwSettings *settings,
                      LwRange range,
                      gpointer owner,
                      GCancellable *cancellable,
                      GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = lw_task_new (owner, cancellable, on_done);
  LwSpeechTask *self = g_new (LwSpeechTask, 1);

  *self = (LwSpeechTask){ lw_sound_ref (sound), g_strdup (text), lw_settings_copy (settings), range,
                          .notes = lw_notes_new () };
  g_task_set_task_data (task, self, task_free);
  g_task_run_in_thread (task, analyse_thread);

  return self;
}

double
lw_speech_task_get_fraction (const LwSpeechTask *self)
{
  return g_atomic_int_get (&self->thousandths) / 1000.0;
}
