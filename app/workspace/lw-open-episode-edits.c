/* What the user changes in an open episode. */

#include "workspace/lw-open-episode-private.h"

#include "episode/lw-line-document.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "workspace/lw-line-settings.h"

/* The mark of a step in a line's history whose settings are that line's alone. */
#define OWN_STEP 1

static LwEpisodeWork *
begin_edit (LwOpenEpisode *self)
{
  LwEpisodeWork *work = lw_open_episode_begin_change (self);

  work->revision++;
  return work;
}

/* Takes @record. What was being loaded is of the line as it was. */
static void
end_edit (LwOpenEpisode *self, LwOpenLine *line, LwEpisodeLine *record)
{
  lw_episode_set_line (self->work->episode, line->index, record);
  lw_open_line_stop_loading (line);
  lw_open_episode_end_change (self);
  lw_open_episode_update_loading (self);
}

static LwLineStatus
get_unapproved_status (const LwDocument *document)
{
  return document != NULL && lw_line_document_is_fixed (document) ? LW_LINE_FIXED
                                                                  : LW_LINE_ANALYSED;
}

static gboolean
is_same_array (const GPtrArray *first, const GPtrArray *second)
{
  for (guint i = 0; i < MIN (first->len, second->len); i++)
    if (first->pdata[i] != second->pdata[i])
      return FALSE;

  return first->len == second->len;
}

/* An edit shares the parts that it leaves alone. */
static gboolean
has_same_content (const LwDocument *first, const LwDocument *second)
{
  return is_same_array (first->voices, second->voices)
         && is_same_array (first->channels, second->channels)
         && is_same_array (first->events, second->events)
         && is_same_array (first->expression_stack, second->expression_stack)
         && is_same_array (first->expression_clips, second->expression_clips)
         && lw_unit_weights_equal (&first->expression, &second->expression)
         && first->corrections == second->corrections
         && first->sound_offset == second->sound_offset;
}

/* A line that is out of view is behind the episode's settings, which must not pass for its own.
 * Replaces both ends of its step by documents that @step holds, which begins with @before. */
static void
catch_up_step (LwOpenEpisode *self,
               LwOpenLine *line,
               LwHistory *step,
               const LwDocument **before,
               const LwDocument **after)
{
  lw_history_push (step, *after, "", NULL);
  lw_history_undo (step);
  lw_line_catch_up (step, self->work->episode, line->record);
  *before = lw_history_get_document (step);
  lw_history_redo (step);
  *after = lw_history_get_document (step);
}

void
lw_open_episode_follow_step (LwOpenEpisode *self, const LwDocument *before, int mark, LwClip *clip)
{
  const LwDocument *after = lw_clip_get_document (clip);
  LwOpenLine *line = lw_open_episode_find_clip (self, clip);
  LwEpisodeWork *work = lw_open_episode_begin_change (self);
  gboolean is_shown = line == self->shown;
  g_autoptr (LwHistory) step = is_shown ? NULL : lw_history_new (before);
  gboolean is_shared = FALSE;
  LwEpisodeLine *record;

  if (line->origin == NULL)
    line->origin = lw_document_ref (before);
  lw_episode_work_set_step (work, line->record->id, after != line->origin ? after : NULL);
  if (!is_shown)
    catch_up_step (self, line, step, &before, &after);

  /* Undoing and redoing go where the step first went. */
  if (mark == LW_CLIP_NEW_STEP)
    {
      mark = (int) lw_history_get_mark (lw_clip_get_history (clip));
      if ((is_shown && self->is_line_only)
          || lw_line_step_changes_override (work->episode, before, after))
        mark = OWN_STEP;
      lw_clip_mark_step (clip, mark);
    }

  if (mark != OWN_STEP)
    is_shared = lw_line_step_share (work->episode, before, after);

  record = lw_line_follow (work->episode, line->record, after);
  if (record->status == LW_LINE_APPROVED
      && (!has_same_content (before, after)
          || (!is_shared && !lw_episode_line_equal (record, line->record))))
    {
      /* Undoing does not bring the approval back. */
      record->status = get_unapproved_status (after);
      work->revision++;
    }

  /* A new text or recording is undone with its analysis. */
  lw_open_line_recall_analysis (line, after, record);
  if (after->sound_path != NULL && g_strcmp0 (after->sound_path, before->sound_path) != 0)
    {
      lw_set_string (&record->sound, after->sound_path);
      line->is_due = TRUE;
    }

  /* A project is not written again for what is the episode's. */
  if (lw_open_line_get_document (line) != NULL && !(is_shared && has_same_content (before, after)))
    lw_episode_work_set_document (work, record->id, after);
  end_edit (self, line, record);
  if (is_shared && !is_shown)
    lw_open_episode_catch_up_shown (self);
}

void
lw_open_episode_set_approved (LwOpenEpisode *self, LwOpenLine *line, gboolean is_approved)
{
  LwLineStatus status = line->record->status;
  const LwDocument *document = lw_open_line_get_document (line);
  LwEpisodeLine *record;

  if (!lw_open_episode_has_line (self, line)
      || (is_approved ? status != LW_LINE_ANALYSED && status != LW_LINE_FIXED
                      : status != LW_LINE_APPROVED))
    return;

  if (document == NULL)
    document = lw_episode_work_get_document (self->work, line->record->id);

  begin_edit (self);
  record = lw_episode_line_copy (line->record);
  record->status = is_approved ? LW_LINE_APPROVED : get_unapproved_status (document);

  /* Only its project can tell whether it is fixed. */
  line->is_revised |= !is_approved && document == NULL;
  if (is_approved)
    g_clear_pointer (&record->lost_fixes, g_ptr_array_unref);
  end_edit (self, line, record);
}

/* Gives @value to the member of @record at @place. Takes @record. */
static void
analyse_with (
  LwOpenEpisode *self, LwOpenLine *line, LwEpisodeLine *record, char **place, const char *value)
{
  if (!lw_open_episode_has_line (self, line) || g_strcmp0 (*place, value) == 0)
    {
      lw_episode_line_unref (record);
      return;
    }

  lw_set_string (place, value);
  record->status = LW_LINE_WAITING;
  line->is_revised = TRUE;
  begin_edit (self);
  end_edit (self, line, record);
}

void
lw_open_episode_set_text (LwOpenEpisode *self, LwOpenLine *line, const char *text)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  LwEpisodeLine *record = lw_episode_line_copy (line->record);

  if (record->imported_text == NULL)
    record->imported_text = g_strdup (lw_open_line_get_text (line));
  analyse_with (self, line, record, &record->text, *stripped != '\0' ? stripped : NULL);
}

void
lw_open_episode_set_sound (LwOpenEpisode *self, LwOpenLine *line, const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  LwEpisodeLine *record = lw_episode_line_copy (line->record);

  analyse_with (self, line, record, &record->sound, whole);
}

char **
lw_open_episode_dup_overrides (LwOpenEpisode *self)
{
  const LwOpenLine *line = self->near[LW_NEAR_ACTIVE];

  return line != NULL ? lw_line_dup_overrides (line->record) : g_new0 (char *, 1);
}

void
lw_open_episode_reset_overrides (LwOpenEpisode *self, const char *option)
{
  LwClip *clip = lw_open_episode_is_busy (self) ? NULL : lw_open_episode_get_clip (self);
  g_autoptr (LwDocument) document = NULL;

  if (clip == NULL || !lw_open_line_is_overridden (self->shown))
    return;

  document = lw_document_copy (lw_clip_get_document (clip));
  lw_line_reset_settings (document, self->work->episode, option);
  lw_clip_edit (clip, document, _ ("Use the Episode’s Settings"), NULL);
}

void
lw_open_episode_set_targets (LwOpenEpisode *self, GPtrArray *targets)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_ref (targets); /* which may be the present ones */
  GPtrArray *own;

  if (self->is_closed)
    return;

  own = begin_edit (self)->episode->targets;
  g_ptr_array_set_size (own, 0);
  for (guint i = 0; i < kept->len; i++)
    g_ptr_array_add (own, lw_episode_target_ref (kept->pdata[i]));
  lw_open_episode_end_change (self);
}

static gboolean
has_expressions (const LwEpisode *episode)
{
  for (guint i = 0; i < episode->lines->len; i++)
    if (lw_episode_get_line (episode, i)->expression != NULL)
      return TRUE;

  return FALSE;
}

void
lw_open_episode_add_data_roots (LwOpenEpisode *self, const char *const *roots)
{
  guint n_old = self->work->episode->data_roots->len;
  GPtrArray *own;

  if (roots == NULL || !has_expressions (self->work->episode))
    return;

  own = lw_open_episode_begin_change (self)->episode->data_roots;
  for (; *roots != NULL; roots++)
    if (!g_ptr_array_find_with_equal_func (own, *roots, g_str_equal, NULL))
      g_ptr_array_add (own, g_strdup (*roots));

  for (guint i = 0; own->len > n_old && i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      if (line->record->expression == NULL)
        continue;

      line->is_revised |= lw_open_line_get_document (line) != NULL;
      lw_open_line_stop_loading (line);
    }

  lw_open_episode_end_change (self);
  lw_open_episode_update_loading (self);
}
