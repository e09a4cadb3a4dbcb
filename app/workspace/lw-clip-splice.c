#include "workspace/lw-clip-splice.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "bake/curves/lw-mix.h"
#include "files/lw-sandbox.h"
#include "jobs/lw-splice-take.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "workspace/lw-clip-private.h"

typedef struct
{
  LwDocument *document; /* %NULL until its turn comes */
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

  g_clear_pointer (&self->document, lw_document_unref);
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

  job->result = lw_splice_take (job->document, job->take, job->settings, model, cancellable,
                                job->notes, &error);
  if (job->result != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
remember_sound (LwClip *self, const char *spliced, const char *old)
{
  const char *first = old != NULL && g_hash_table_contains (self->unspliced_sounds, old)
                        ? g_hash_table_lookup (self->unspliced_sounds, old)
                        : old;

  g_hash_table_insert (self->unspliced_sounds, g_strdup (spliced), g_strdup (first));
}

static void
remember_curves (LwClip *self, const LwDocument *spliced, const LwDocument *old)
{
  for (guint i = old->channels->len; i < spliced->channels->len; i++)
    g_hash_table_add (self->spliced_curves,
                      g_strdup (((const LwChannel *) spliced->channels->pdata[i])->name));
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
    {
      lw_notes_add (notes, _ ("the spliced sound is %s"), sound);
      remember_sound (self, job->result->sound_path, job->document->sound_path);
    }

  remember_curves (self, job->result, job->document);
  lw_clip_edit (self, job->result, _ ("Splice"), NULL);
  lw_clip_attach_sources (self, lw_inputs_copy (self->sources->inputs), notes, FALSE);
  lw_clip_follow_history (self, LW_CLIP_NO_STEP, NULL, NULL);
  lw_clip_hint (self, hint, job->notes->len + job->take_notes->len > 0);
}

static Job *
job_new (const LwSettings *settings, const LwDocument *take, const LwNotes *take_notes)
{
  Job *self = g_new (Job, 1);

  *self = (Job){ NULL, lw_settings_copy (settings), take != NULL ? lw_document_ref (take) : NULL,
                 lw_notes_new (), lw_notes_new () };
  if (take_notes != NULL)
    lw_notes_extend (self->take_notes, take_notes, NULL);

  return self;
}

static void on_spliced (GObject *source, GAsyncResult *result, gpointer data);

/* Each splice builds on the one before, so they take turns. */
static void
start_next (LwClip *self)
{
  Job *job = self->splicing == NULL ? g_queue_pop_head (&self->waiting_splices) : NULL;

  if (job != NULL)
    {
      job->document = lw_document_ref (self->document);
      lw_task_start (&self->splicing, self, splice_thread, job, job_free, on_spliced);
    }
  g_object_notify (G_OBJECT (self), "busy");
}

static void
on_spliced (GObject *source, GAsyncResult *result, gpointer data)
{
  LwClip *self = LW_CLIP (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  gboolean is_wanted = lw_task_finish (&self->splicing, result);
  gboolean is_stale = !is_wanted || self->document != job->document;
  g_autoptr (GError) error = NULL;

  if (is_stale && job->result != NULL && has_sound (job))
    g_unlink (job->result->sound_path);
  if (!is_wanted)
    return;

  /* An edit that was made meanwhile must not be lost, so the splice is made again over it. */
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    g_signal_emit_by_name (self, "failed", _ ("Could Not Splice"), error->message);
  else if (is_stale)
    g_queue_push_head (&self->waiting_splices, job_new (job->settings, job->take, job->take_notes));
  else
    push (self, job);

  start_next (self);
}

void
lw_clip_splice (LwClip *self,
                const LwSettings *settings,
                const LwDocument *take,
                const LwNotes *take_notes)
{
  if (self->is_closed)
    return;

  g_queue_push_tail (&self->waiting_splices, job_new (settings, take, take_notes));
  start_next (self);
}

void
lw_clip_cancel_splices (LwClip *self)
{
  g_queue_clear_full (&self->waiting_splices, job_free);
  lw_task_stop (&self->splicing);
}

static gboolean
keeps_curves (const LwDocument *reloaded, const LwDocument *document)
{
  for (guint i = 0; i < document->channels->len; i++)
    if (!g_ptr_array_find (reloaded->channels, document->channels->pdata[i], NULL))
      return FALSE;

  return TRUE;
}

/* The document without the curves that only a spliced take had. */
static LwDocument *
dup_without_spliced_curves (LwClip *self, const LwDocument *files)
{
  LwDocument *copy = lw_document_copy (self->document);

  for (guint i = copy->channels->len; i-- > 0;)
    {
      const char *name = ((const LwChannel *) copy->channels->pdata[i])->name;

      if (g_hash_table_contains (self->spliced_curves, name)
          && lw_channel_array_find (files->channels, name) < 0)
        g_ptr_array_remove_index (copy->channels, i);
    }

  return copy;
}

LwDocument *
lw_clip_dup_unspliced (LwClip *self, LwOpening *reloading)
{
  g_autoptr (LwDocument) reloaded = lw_opening_dup_document (reloading, self->document);
  g_autoptr (LwDocument) present = NULL;
  gboolean replaces_edits = reloading->replaces_edits;
  LwDocument *result;
  gpointer first;

  if (keeps_curves (reloaded, self->document)
      || g_hash_table_size (self->spliced_curves) + g_hash_table_size (self->unspliced_sounds) == 0)
    return g_steal_pointer (&reloaded);

  present = dup_without_spliced_curves (self, reloading->after);
  result = lw_opening_dup_document (reloading, present);
  reloading->replaces_edits =
    replaces_edits || present->channels->len < self->document->channels->len;
  if (result->sound_path != NULL
      && g_hash_table_lookup_extended (self->unspliced_sounds, result->sound_path, NULL, &first))
    lw_set_string (&result->sound_path, first);

  return result;
}
