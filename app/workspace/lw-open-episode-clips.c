/* Which lines are loaded when, and which of them have clips. */

#include "workspace/lw-open-episode-private.h"

#include "lw-task.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "workspace/lw-line-job.h"
#include "workspace/lw-line-settings.h"

/* Each has a sound, a bake, watches and a page in the window. */
#define MAX_CLIPS 4

/* GLib's pool has ten threads, and bakes and saves must not wait behind these. */
#define MAX_IN_BACKGROUND 6

/* Clips */

void
lw_open_episode_drop_clip (LwOpenEpisode *self, LwOpenLine *line)
{
  g_autoptr (LwClip) clip = g_steal_pointer (&line->clip);

  if (clip == NULL)
    return;

  if (line == self->shown)
    self->shown = NULL;
  g_queue_remove (&self->seen, line);
  g_signal_handlers_disconnect_by_data (clip, self);
  g_signal_emit_by_name (self, "clip-dropped", clip);
  line->history = lw_clip_steal_history (clip);
}

/* @media is nullable. */
static void
keep_character (LwOpenEpisode *self, const LwMedia *media)
{
  if (media != NULL)
    g_hash_table_replace (self->characters, media->path, lw_media_ref (media));
}

static void
open_clip (LwOpenEpisode *self, LwOpenLine *line)
{
  LwOpening *opening = g_steal_pointer (&line->opening);
  LwHistory *history = g_steal_pointer (&line->history);

  if (history == NULL)
    {
      history = lw_history_new (opening->bake->document);
      line->is_blank = line->opens_blank;
    }

  lw_line_catch_up (history, self->work->episode, line->record);
  line->clip = lw_clip_new_for_line (opening, history, self->saver);
  if (line->notes != NULL)
    lw_clip_set_speech_notes (line->clip, line->notes);
  g_signal_connect_object (line->clip, "stepped", G_CALLBACK (lw_open_episode_follow_step), self,
                           G_CONNECT_SWAPPED);
  lw_opening_free (opening);
}

static void
catch_up (LwHistory *history, gpointer data)
{
  LwOpenEpisode *self = data;

  lw_history_seal (history);
  lw_line_catch_up (history, self->work->episode, self->shown->record);
}

void
lw_open_episode_catch_up_shown (LwOpenEpisode *self)
{
  if (self->shown != NULL)
    lw_clip_rewrite_history (self->shown->clip, catch_up, self);
}

static void
show_active (LwOpenEpisode *self)
{
  LwOpenLine *line = self->near[LW_NEAR_ACTIVE];

  if (line == NULL || line == self->shown || (line->clip == NULL && line->opening == NULL))
    return;

  if (self->shown != NULL)
    keep_character (self, lw_clip_get_opening_base (self->shown->clip).character);
  if (line->clip == NULL)
    open_clip (self, line);

  self->shown = line;
  lw_open_episode_catch_up_shown (self);
  g_queue_remove (&self->seen, line);
  g_queue_push_head (&self->seen, line);
  g_object_notify (G_OBJECT (self), "clip");

  while (self->seen.length > MAX_CLIPS)
    lw_open_episode_drop_clip (self, g_queue_peek_tail (&self->seen));
}

/* Loading */

typedef struct
{
  LwOpenLine *line;
  LwLineJob *job;
} Loading;

typedef struct
{
  const LwEpisode *episode;
  const LwEpisodeLine *line;
  const LwDocument *document;
} Renewal;

/* As a step, so that undoing shows the fixes as they were. */
static void
push_renewal (LwHistory *history, gpointer data)
{
  const Renewal *renewal = data;
  g_autoptr (LwHistory) fresh = lw_history_new (renewal->document);

  /* The episode's settings may have changed since the job began. */
  lw_line_catch_up (history, renewal->episode, renewal->line);
  lw_line_catch_up (fresh, renewal->episode, renewal->line);
  lw_history_push (history, lw_history_get_document (fresh), _ ("Update the Line"), NULL);
}

static void
renew_history (LwOpenEpisode *self, LwOpenLine *line, const LwDocument *document)
{
  Renewal renewal = { self->work->episode, line->record, document };

  /* A blank is not worth going back to. */
  if (lw_open_line_get_document (line) == NULL)
    {
      lw_open_episode_drop_clip (self, line);
      g_clear_pointer (&line->history, lw_history_free);
    }
  else if (line->clip != NULL)
    {
      lw_clip_rewrite_history (line->clip, push_renewal, &renewal);
      lw_clip_place_sound (line->clip);
    }
  else
    {
      push_renewal (line->history, &renewal);
    }
}

static void
update_work (LwOpenEpisode *self, LwOpenLine *line, const LwLineJob *job)
{
  LwEpisodeLine *record = lw_episode_line_copy (job->updated);
  LwEpisodeWork *work;

  /* A save may have moved it meanwhile. */
  lw_set_string (&record->project, line->record->project);
  if (!job->was_analysed && lw_episode_line_equal (record, line->record))
    {
      lw_episode_line_unref (record);
      return;
    }

  work = lw_open_episode_begin_change (self);
  lw_episode_set_line (work->episode, line->index, record);
  if (job->was_analysed)
    lw_episode_work_set_document (work, record->id, job->loaded);
  if (job->had_fixes || (job->was_analysed && line->origin != NULL))
    work->revision++;
  lw_open_episode_end_change (self);
}

static void
tell_lost_fixes (LwOpenEpisode *self, const LwEpisodeLine *record)
{
  guint n_lost = record->lost_fixes->len;
  g_autofree char *text =
    g_strdup_printf (P_ ("%u fix in “%s” could not follow its word",
                         "%u fixes in “%s” could not follow their words", n_lost),
                     n_lost, record->id);

  g_signal_emit_by_name (self, "hinted", text, FALSE);
}

static void
keep_notes (LwOpenLine *line, LwNotes *notes)
{
  g_clear_pointer (&line->notes, g_ptr_array_unref);
  line->notes = g_ptr_array_ref (notes);
  if (line->clip != NULL)
    lw_clip_set_speech_notes (line->clip, notes);
}

static void
take_job (LwOpenEpisode *self, LwOpenLine *line, LwLineJob *job)
{
  gboolean is_renewed =
    job->loaded != NULL
    && (job->was_analysed || line->is_revised || lw_open_line_get_document (line) == NULL);

  line->is_due = line->is_revised = FALSE;
  if (line->lacks_sound != job->lacks_sound)
    {
      line->lacks_sound = job->lacks_sound;
      g_object_notify (G_OBJECT (line), "problem");
      g_signal_emit_by_name (self, "problems-changed");
    }
  if (job->updated == NULL)
    return;

  if (job->loaded != NULL)
    lw_open_line_note_analysis (line, job->updated);
  if (is_renewed && (line->clip != NULL || line->history != NULL))
    renew_history (self, line, job->loaded);
  if (job->was_analysed)
    keep_notes (line, job->notes);

  if (job->opening != NULL)
    {
      keep_character (self, job->opening->base.character);
      line->opening = g_steal_pointer (&job->opening);
      line->opens_blank = job->is_blank;
    }

  update_work (self, line, job);
  if (job->was_analysed && job->updated->lost_fixes != NULL)
    tell_lost_fixes (self, job->updated);
}

static void
load_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  lw_line_job_run (((Loading *) data)->job, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwOpenEpisode *self = LW_OPEN_EPISODE (object);
  g_autofree Loading *loading = g_task_get_task_data (G_TASK (result));
  g_autoptr (LwOpenLine) line = loading->line;

  if (lw_task_finish (&line->loading, result))
    take_job (self, line, loading->job);
  lw_line_job_free (loading->job);

  self->n_loading--;
  lw_open_episode_update_loading (self);
}

static GPtrArray *
list_characters (LwOpenEpisode *self)
{
  GPtrArray *characters = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_media_unref);
  GHashTableIter iter;
  gpointer media;

  g_hash_table_iter_init (&iter, self->characters);
  while (g_hash_table_iter_next (&iter, NULL, &media))
    g_ptr_array_add (characters, lw_media_ref (media));

  return characters;
}

static void
load (LwOpenEpisode *self, LwOpenLine *line, gboolean shows)
{
  const LwDocument *document = lw_open_line_get_document (line);
  Loading *loading = g_new (Loading, 1);

  if (document == NULL)
    document = lw_episode_work_get_document (self->work, line->record->id);

  *loading = (Loading){ g_object_ref (line), lw_line_job_new (self->work, line->index, document) };
  loading->job->must_load = line->is_revised;
  loading->job->characters = shows ? list_characters (self) : NULL;
  g_clear_pointer (&line->opening, lw_opening_free);
  line->loads_to_show = shows;
  self->n_loading++;

  /* The task does not free its data: that holds a line, which must end on this thread. */
  lw_task_start (&line->loading, self, load_thread, loading, NULL, on_loaded);
}

static gboolean
wants_look (const LwOpenLine *line)
{
  return line->loading == NULL && (line->is_due || line->is_revised);
}

/* @line is nullable. */
static void
load_near (LwOpenEpisode *self, LwOpenLine *line)
{
  if (line != NULL && line->loading == NULL
      && (wants_look (line) || (line->clip == NULL && line->opening == NULL)))
    load (self, line, line->clip == NULL);
}

/* From the active line on; and one that is known to wait before one that only might. */
static LwOpenLine *
pick_line (LwOpenEpisode *self)
{
  guint first = self->near[LW_NEAR_ACTIVE] != NULL ? self->near[LW_NEAR_ACTIVE]->index : 0;
  LwOpenLine *doubtful = NULL;

  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[(first + i) % self->lines->len];

      if (wants_look (line) && line->record->status == LW_LINE_WAITING)
        return line;
      if (wants_look (line) && doubtful == NULL)
        doubtful = line;
      if (doubtful != NULL && self->n_waiting == 0)
        break;
    }

  return doubtful;
}

void
lw_open_episode_update_loading (LwOpenEpisode *self)
{
  guint most = CLAMP (g_get_num_processors (), 2, MAX_IN_BACKGROUND + 1) - 1;
  LwOpenLine *line;

  if (self->is_closed)
    return;

  show_active (self);
  load_near (self, self->near[LW_NEAR_ACTIVE]);
  if (lw_open_episode_is_busy (self))
    return;

  for (LwNear i = LW_NEAR_NEXT; i < LW_N_NEAR; i++)
    if (self->near[i] != NULL
        && (self->is_analysing || self->near[i]->record->status != LW_LINE_WAITING))
      load_near (self, self->near[i]);

  /* An export analyses what it needs, on every core. */
  while (self->is_analysing && self->exporting == NULL && self->n_loading < most
         && (line = pick_line (self)) != NULL)
    load (self, line, FALSE);
}
