/* Opening and closing files. */

#include "lw-opening.h"
#include "lw-session-private.h"
#include "model/lw-i18n.h"

static void
open_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_opening_run (data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
_lw_session_forget_files (LwSession *self)
{
  _lw_session_stop_work (&self->baking);
  g_clear_pointer (&self->inputs, lw_inputs_free);
  g_clear_pointer (&self->history, lw_history_free);
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->trial, lw_document_unref);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  g_clear_pointer (&self->open_notes, g_ptr_array_unref);
  g_clear_pointer (&self->export_notes, g_ptr_array_unref);
}

static void
announce_files (LwSession *self)
{
  g_signal_emit_by_name (self, "opened");
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "baked");
  g_object_notify (G_OBJECT (self), "busy");
}

static void
take_opening (LwSession *self, LwOpening *opening)
{
  g_autoptr (LwDocument) document = lw_document_ref (opening->bake->document);
  gboolean is_stale = opening->earlier != NULL && opening->earlier != self->document;

  /* Settings that changed while the files were read carry over too. */
  if (is_stale)
    {
      lw_document_unref (document);
      document = lw_document_copy (opening->bake->document);
      lw_document_set_recipe (document, self->document->recipe);
    }

  _lw_session_forget_files (self);
  self->inputs = g_steal_pointer (&opening->inputs);
  self->open_notes = g_steal_pointer (&opening->notes);
  self->bake = g_steal_pointer (&opening->bake);
  self->history = lw_history_new (document);
  self->document = g_steal_pointer (&document);

  _lw_session_update_sound (self, g_steal_pointer (&opening->sound));
  if (is_stale)
    _lw_session_start_bake (self, FALSE);
  announce_files (self);
}

static void open_next (LwSession *self);

static void
on_opened (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  g_autoptr (GError) error = NULL;

  if (!_lw_session_finish_work (self, &self->opening, result))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      take_opening (self, g_task_get_task_data (G_TASK (result)));
    }
  else
    {
      g_signal_emit_by_name (self, "changed");
      g_signal_emit_by_name (self, "failed", _ ("Could Not Open the File"), error->message);
    }

  open_next (self);
}

/* One at a time, since each builds on the last: a sound joins the track that was dropped before. */
static void
open_next (LwSession *self)
{
  LwOpening *opening = self->opening == NULL ? g_queue_pop_head (&self->openings) : NULL;

  if (opening == NULL)
    return;

  lw_opening_start_from (opening, self->inputs, self->document, self->sound);
  _lw_session_start_work (self, &self->opening, open_thread, opening,
                          (GDestroyNotify) lw_opening_free, on_opened);
}

void
lw_session_open (LwSession *self,
                 const char *const *paths,
                 gboolean adds,
                 const char *const *recipe)
{
  if (paths[0] != NULL)
    g_queue_push_tail (&self->openings, lw_opening_new (paths, adds, recipe));
  open_next (self);
}

void
lw_session_reread (LwSession *self, guint index, const char *option, const char *value)
{
  g_queue_push_tail (&self->openings,
                     lw_opening_new_reread (self->inputs->sources->pdata[index], option, value));
  open_next (self);
}

void
lw_session_cancel (LwSession *self)
{
  g_queue_clear_full (&self->openings, (GDestroyNotify) lw_opening_free);
  _lw_session_stop_work (&self->opening);
  _lw_session_stop_work (&self->decoding);
  g_object_notify (G_OBJECT (self), "busy");
}

void
lw_session_close (LwSession *self)
{
  lw_session_cancel (self);
  _lw_session_forget_files (self);
  g_ptr_array_set_size (self->sound_notes, 0);
  _lw_session_set_sound (self, NULL);
  announce_files (self);
}
