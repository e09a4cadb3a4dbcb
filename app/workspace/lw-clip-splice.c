#include "workspace/lw-clip-splice.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "files/lw-sandbox.h"
#include "jobs/lw-splice-take.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-private.h"

typedef struct
{
  LwDocument *document;
  LwSettings *settings;
  LwDocument *take;    /* nullable */
  LwNotes *take_notes; /* those that came with it */
  LwNotes *notes;
  LwDocument *result;
} Job;

static void
job_free (gpointer data)
{
  Job *self = data;

  lw_document_unref (self->document);
  lw_settings_free (self->settings);
  g_clear_pointer (&self->take, lw_document_unref);
  g_ptr_array_unref (self->take_notes);
  g_ptr_array_unref (self->notes);
  g_clear_pointer (&self->result, lw_document_unref);
  g_free (self);
}

/* The new sound goes beside the old, or else beside the clip, if that folder can be written to. */
static char *
dup_sound_model (const LwDocument *document)
{
  const char *path = document->sound_path != NULL ? document->sound_path : document->path;
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : "");
  g_autofree char *name = g_path_get_basename (path != NULL ? path : "sound");
  g_autofree char *own = g_build_filename (g_get_user_data_dir (), "lipwright", "sounds", NULL);

  if (path != NULL && !lw_sandbox_shows_alone (path) && g_access (folder, W_OK) == 0)
    return g_strdup (path);

  g_mkdir_with_parents (own, 0700);
  return g_build_filename (own, name, NULL);
}

static gboolean
has_sound (const Job *job)
{
  return lw_settings_get_boolean (job->settings, "sound");
}

static void
splice_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autofree char *model = has_sound (job) ? dup_sound_model (job->document) : NULL;
  GError *error = NULL;

  job->result =
    lw_splice_take (job->document, job->take, job->settings, model, NULL, job->notes, &error);
  if (job->result != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* The notes belong to the step, so Undo takes them away too. */
static void
push (LwClip *self, const Job *job)
{
  g_autofree char *sound =
    has_sound (job) ? g_filename_display_name (job->result->sound_path) : NULL;
  g_autofree char *hint = sound != NULL
                            ? g_strdup_printf (_ ("Spliced. The new sound is %s"), sound)
                            : g_strdup (_ ("Spliced"));
  LwNotes *notes = lw_notes_new ();

  lw_notes_extend (notes, self->sources->notes, NULL);
  lw_notes_extend (notes, job->take_notes, NULL);
  lw_notes_extend (notes, job->notes, NULL);
  if (sound != NULL)
    lw_notes_add (notes, _ ("the spliced sound is %s"), sound);

  lw_clip_edit (self, job->result, _ ("Splice"), NULL);
  lw_clip_attach_sources (self, lw_inputs_copy (self->sources->inputs), notes, FALSE);
  lw_clip_follow_history (self, LW_CLIP_NO_STEP, NULL, NULL);
  lw_clip_hint (self, hint, job->notes->len + job->take_notes->len > 0);
}

static void
on_spliced (GObject *source, GAsyncResult *result, gpointer data)
{
  LwClip *self = LW_CLIP (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      if (!self->is_closed)
        g_signal_emit_by_name (self, "failed", _ ("Could Not Splice"), error->message);
      return;
    }
  if (!self->is_closed && self->document == job->document)
    {
      push (self, job);
      return;
    }

  /* An edit that was made meanwhile must not be lost, so the splice is made again over it. */
  if (has_sound (job))
    g_unlink (job->result->sound_path);
  if (!self->is_closed)
    lw_clip_splice (self, job->settings, job->take, job->take_notes);
}

void
lw_clip_splice (LwClip *self,
                const LwSettings *settings,
                const LwDocument *take,
                const LwNotes *take_notes)
{
  g_autoptr (GTask) task = lw_task_new (self, NULL, on_spliced);
  Job *job = g_new (Job, 1);

  *job = (Job){ lw_document_ref (self->document), lw_settings_copy (settings),
                take != NULL ? lw_document_ref (take) : NULL, lw_notes_new (), lw_notes_new () };
  if (take_notes != NULL)
    lw_notes_extend (job->take_notes, take_notes, NULL);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, splice_thread);
}
