#include "dialogs/lw-batch-task.h"

#include "dialogs/lw-choosers.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

#define MAX_FAILURES_SHOWN 4

static void
task_free (gpointer data)
{
  LwBatchTask *self = data;

  lw_batch_free (self->batch);
  g_free (self->input);
  g_free (self);
}

static void
batch_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  LwBatchTask *self = data;
  g_autofree char *report = g_build_filename (self->batch->folder, LW_BATCH_REPORT_NAME, NULL);
  GError *error = NULL;

  lw_batch_add (self->batch, self->input, NULL, cancellable);
  lw_batch_end_inputs (self->batch, cancellable);
  if (lw_batch_count (self->batch, LW_BATCH_PASSED_OVER) == self->batch->items->len)
    {
      g_task_return_new_error (task, LW_ERROR, LW_ERROR_UNSUPPORTED,
                               _ ("no cue or capture files were found"));
      return;
    }

  g_atomic_int_set (&self->n_items, self->batch->items->len);
  lw_batch_run (self->batch, cancellable, NULL, NULL);

  g_mkdir_with_parents (self->batch->folder, 0777);
  if (lw_batch_write_report (self->batch, report, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

GTask *
lw_batch_task_start (LwBatch *batch,
                     const char *input,
                     gpointer owner,
                     GCancellable *cancellable,
                     GAsyncReadyCallback on_done)
{
  GTask *task = lw_task_new (owner, cancellable, on_done);
  LwBatchTask *self = g_new (LwBatchTask, 1);

  *self = (LwBatchTask){ batch, g_strdup (input) };

  /* A stopped batch still reports what it did. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, self, task_free);
  g_task_run_in_thread (task, batch_thread);

  return task;
}

/* What follows the input folder, if @text begins with it. */
static const char *
skip_folder (const LwBatchTask *self, const char *text)
{
  return text + (g_str_has_prefix (text, self->input) ? strlen (self->input) + 1 : 0);
}

static void
list_failures (GString *text, const LwBatchTask *self)
{
  guint n_shown = 0;

  for (guint i = 0; i < self->batch->items->len && n_shown < MAX_FAILURES_SHOWN; i++)
    {
      const LwBatchItem *item = self->batch->items->pdata[i];

      if (item->error != NULL)
        {
          g_string_append_printf (text, "%s\n", skip_folder (self, item->error));
          n_shown++;
        }
    }
}

static void
list_notes (GString *text, const LwNotes *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (notes, i)->text);

      g_string_append_printf (text, "%s\n", sentence);
    }
}

char *
lw_batch_task_dup_remarks (const LwBatchTask *self, const GError *error)
{
  GString *text = g_string_new (NULL);
  g_autofree char *last = NULL;

  if (error == NULL)
    last = g_strdup_printf (_ ("Every file’s result and notes are in %s, among the outputs."),
                            LW_BATCH_REPORT_NAME);
  else
    last = lw_dup_sentence (error->message);

  list_failures (text, self);
  list_notes (text, self->batch->notes);

  return g_string_free (g_string_append (text, last), FALSE);
}

char **
lw_batch_task_dup_sounds (const LwBatchTask *self)
{
  g_autoptr (GStrvBuilder) sounds = g_strv_builder_new ();

  for (guint i = 0; i < self->batch->items->len; i++)
    {
      const LwBatchItem *item = self->batch->items->pdata[i];

      if (item->is_sound && item->state != LW_BATCH_PASSED_OVER)
        g_strv_builder_add (sounds, item->input);
    }

  return g_strv_builder_end (sounds);
}
