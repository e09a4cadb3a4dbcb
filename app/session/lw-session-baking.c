/* Keeps the bake in step with the document. A long clip has what is in view baked first, or what an
 * edit of its cues has touched. It is completed in a lull, on a thread of its own so that the next
 * edit need not wait for it. */

#include "bake/lw-patch.h"
#include "model/lw-i18n.h"
#include "session/lw-session-private.h"

#define LONG_CLIP_SECONDS 120
#define MOST_MARGIN_SECONDS 30
#define LULL_MS 100

#define ASSETS(self) (&(LwPlanAssets){ (self)->sound, (self)->character })

/* A bake puts the sound where its document has it, so a sound that was only moved is the same. */
static const gint16 *
get_recording (const LwSound *sound)
{
  return sound != NULL ? sound->samples : NULL;
}

static gboolean
is_current (LwSession *self, const LwPreviewBake *bake)
{
  return bake->document == self->document && bake->character == self->character
         && get_recording (bake->sound) == get_recording (self->sound);
}

static void
bake_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_preview_bake_run (data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* Takes @bake. */
static void
start (LwSession *self, GCancellable **work, LwPreviewBake *bake, GAsyncReadyCallback on_done)
{
  _lw_session_start_work (self, work, bake_thread, bake, (GDestroyNotify) lw_preview_bake_free,
                          on_done);
}

static void on_completed (GObject *object, GAsyncResult *result, gpointer data);

static gboolean
on_lull (gpointer data)
{
  LwSession *self = data;

  self->lull = 0;
  if (self->completing == NULL)
    start (self, &self->completing, lw_preview_bake_new (self->document, ASSETS (self), NULL),
           on_completed);

  return G_SOURCE_REMOVE;
}

static void
catch_up (LwSession *self)
{
  if (!is_current (self, self->bake))
    _lw_session_start_bake (self, TRUE);
  else if (self->bake->is_partial && self->lull == 0)
    self->lull = g_timeout_add (LULL_MS, on_lull, self);
}

static void
take_result (LwSession *self, GTask *task)
{
  LwPreviewBake *bake = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (task, &error))
    {
      /* The task frees the old bake in place of the new. */
      LwPreviewBake old = *self->bake;

      *self->bake = *bake;
      *bake = old;
      g_clear_handle_id (&self->lull, g_source_remove);
      catch_up (self);
      g_signal_emit_by_name (self, "baked");
    }
  else if (is_current (self, bake))
    {
      if (self->document == self->trial && lw_history_retract (self->history))
        _lw_session_follow_history (self);
      g_signal_emit_by_name (self, "failed", _ ("Could Not Apply the Setting"), error->message);
    }
  else
    {
      _lw_session_start_bake (self, TRUE);
    }
}

static void
on_baked (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);

  if (_lw_session_finish_work (self, &self->baking, result))
    take_result (self, G_TASK (result));
}

/* An edit may have overtaken it. If that is still being baked, its end will ask again. */
static void
on_completed (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);

  if (!_lw_session_finish_work (self, &self->completing, result) || self->baking != NULL)
    return;

  if (is_current (self, g_task_get_task_data (G_TASK (result))))
    take_result (self, G_TASK (result));
  else if (is_current (self, self->bake))
    catch_up (self);
}

/* A patch copies the whole clip's curves, which is slower than baking a short view afresh. */
static gboolean
find_patch (LwSession *self, LwRange view, LwRange *patch)
{
  const LwPreviewBake *base = self->bake;

  return view.end - view.start > LONG_CLIP_SECONDS && (base->is_patch || !base->is_partial)
         && lw_patch_find_range (base->document, self->document, patch)
         && patch->end - patch->start < (view.end - view.start) / 2;
}

static LwPreviewBake *
new_first_bake (LwSession *self)
{
  double duration = self->document->duration;
  double margin = MIN ((self->focus.end - self->focus.start) / 2, MOST_MARGIN_SECONDS);
  LwRange view = { MAX (0, self->focus.start - margin), MIN (duration, self->focus.end + margin) };
  gboolean is_partial =
    duration > LONG_CLIP_SECONDS && view.start < view.end && view.end - view.start < duration / 2;
  LwRange patch;

  if (find_patch (self, view, &patch))
    return lw_preview_bake_new_patch (self->document, ASSETS (self), patch, self->bake);

  return lw_preview_bake_new (self->document, ASSETS (self), is_partial ? &view : NULL);
}

/* Changes made while this runs, as by a moving slider, share the next. */
void
_lw_session_start_bake (LwSession *self, gboolean focus_first)
{
  g_clear_handle_id (&self->lull, g_source_remove);

  if (self->baking == NULL)
    start (self, &self->baking,
           focus_first ? new_first_bake (self)
                       : lw_preview_bake_new (self->document, ASSETS (self), NULL),
           on_baked);
}

void
_lw_session_stop_baking (LwSession *self)
{
  _lw_session_stop_work (&self->baking);
  _lw_session_stop_work (&self->completing);
  g_clear_handle_id (&self->lull, g_source_remove);
}

void
lw_session_bake_again (LwSession *self)
{
  if (self->document == NULL)
    return;

  _lw_session_stop_baking (self);
  _lw_session_start_bake (self, TRUE);
}
