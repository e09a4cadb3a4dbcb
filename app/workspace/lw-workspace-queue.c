/* The queue in which every file waits to be read. */

#include "workspace/lw-workspace-private.h"

#include "lw-task.h"
#include "workspace/lw-episode-opening.h"

LwOpenRequest *
lw_open_request_new (LwOpening *opening, LwClip *clip, LwOpenMode mode)
{
  LwOpenRequest *self = g_new (LwOpenRequest, 1);

  *self = (LwOpenRequest){ opening, clip != NULL ? g_object_ref (clip) : NULL, mode };
  if (lw_drop_has_lines (opening->drop))
    self->lines = lw_episode_opening_new (NULL);

  return self;
}

static void
request_free (gpointer data)
{
  LwOpenRequest *self = data;

  g_clear_pointer (&self->opening, lw_opening_free);
  g_clear_object (&self->clip);
  g_clear_pointer (&self->lines, lw_episode_opening_free);
  g_clear_object (&self->episode);
  g_free (self);
}

static void
open_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const LwOpenRequest *request = data;
  LwOpening *opening = request->opening;
  GError *error = NULL;

  if (request->lines != NULL ? lw_episode_opening_run (
        request->lines, opening->drop, opening->draft, opening->encoding, cancellable, &error)
                             : lw_opening_run (opening, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_opened (GObject *object, GAsyncResult *result, gpointer data)
{
  LwWorkspace *self = LW_WORKSPACE (object);
  LwOpenRequest *request = g_task_get_task_data (G_TASK (result));
  gboolean had_draft = request->opening->draft != NULL;
  gboolean is_stale = g_task_get_cancellable (G_TASK (result)) != self->opening;
  g_autoptr (GError) error = NULL;

  /* What was read may be older than what has been saved since. */
  if (!is_stale && (self->saved_meanwhile || lw_workspace_is_saving (self))
      && lw_drop_has_project (request->opening->drop))
    g_queue_push_head (&self->requests, g_steal_pointer (&request));
  else if (!is_stale && g_task_propagate_boolean (G_TASK (result), &error))
    lw_workspace_take_result (self, request);
  else if (!is_stale)
    lw_workspace_report_failure (self, request, error);

  /* A draft that could not be opened is offered again. */
  g_clear_pointer (&request, request_free);
  if (had_draft)
    lw_drafts_refresh (self->drafts);

  if (lw_task_finish (&self->opening, result))
    lw_workspace_open_next (self);
}

/* What is meant for the active line waits until that is in view. */
static gboolean
awaits_line (LwWorkspace *self, const LwOpenRequest *request)
{
  return self->episode != NULL && lw_open_episode_is_busy (self->episode) && request->lines == NULL
         && (request->mode == LW_OPEN_ADDING || !lw_drop_has_track (request->opening->drop));
}

/* One at a time, since each builds on the last: a sound joins the track that was dropped before.
 * They also wait for saves, which may be writing the very project that is to be read. */
void
lw_workspace_open_next (LwWorkspace *self)
{
  while (self->opening == NULL && self->requests.length > 0 && !lw_workspace_is_saving (self)
         && !awaits_line (self, g_queue_peek_head (&self->requests)))
    {
      LwOpenRequest *request = g_queue_pop_head (&self->requests);
      LwOpeningBase base = { 0 };

      if (!lw_workspace_settle_request (self, request))
        {
          request_free (request);
          continue;
        }

      if (request->clip != NULL)
        base = lw_clip_get_opening_base (request->clip);
      lw_opening_start_from (request->opening, &base);
      if (lw_opening_makes_clip (request->opening) && request->opening->first_recipe == NULL)
        lw_look_merge (&request->opening->look, &self->look);

      /* The task does not free the request: it holds a clip, which must end on this thread. */
      self->saved_meanwhile = FALSE;
      lw_task_start (&self->opening, self, open_thread, request, NULL, on_opened);
    }

  g_object_notify (G_OBJECT (self), "busy");
}

void
lw_workspace_push_request (LwWorkspace *self, LwOpenRequest *request)
{
  g_queue_push_tail (&self->requests, request);
  lw_workspace_open_next (self);
}

void
lw_workspace_drop_requests (LwWorkspace *self)
{
  g_queue_clear_full (&self->requests, request_free);
  lw_task_stop (&self->opening);
  lw_drafts_refresh (self->drafts);
  g_object_notify (G_OBJECT (self), "busy");
}

void
lw_workspace_cancel (LwWorkspace *self)
{
  if (self->active != NULL)
    lw_clip_cancel (self->active);
  lw_workspace_take_back_discard (self, NULL);
  lw_workspace_drop_requests (self);
  if (self->episode != NULL)
    lw_open_episode_return_to (self->episode, self->active);
}
