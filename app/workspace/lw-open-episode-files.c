/* What the sheet and the sounds on disk say of the lines, and what is wrong with them. */

#include "workspace/lw-open-episode-private.h"

#include <math.h>

#include "episode/lw-line-document.h"
#include "model/lw-i18n.h"

/* Rows that were read anew */

static gboolean
has_other_row (const LwEpisodeLine *line, const LwEpisodeLine *other)
{
  return g_strcmp0 (line->sound, other->sound) != 0 || g_strcmp0 (line->text, other->text) != 0
         || g_strcmp0 (line->speaker, other->speaker) != 0
         || g_strcmp0 (line->language, other->language) != 0
         || g_strcmp0 (line->expression, other->expression) != 0;
}

/* The line's record as it is now, since it may have been fixed meanwhile, with the row of @read. */
static LwEpisodeLine *
revise (LwOpenLine *line, const LwEpisodeLine *read)
{
  LwEpisodeLine *record = lw_episode_line_copy (line->record);
  char **places[] = { &record->sound, &record->text, &record->speaker, &record->language,
                      &record->expression };
  const char *values[] = { read->sound, read->text, read->speaker, read->language,
                           read->expression };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_free (*places[i]);
      *places[i] = g_strdup (values[i]);
    }
  if (read->status == LW_LINE_WAITING)
    record->status = LW_LINE_WAITING;

  line->is_revised = TRUE;
  lw_open_line_stop_loading (line);
  return record;
}

static gboolean
holds_work (LwOpenEpisode *self, LwOpenLine *line)
{
  const LwDocument *document = g_hash_table_lookup (self->work->documents, line->record->id);

  return line->record->status == LW_LINE_APPROVED || line->record->status == LW_LINE_FIXED
         || (document != NULL && lw_line_document_is_fixed (document));
}

/* Gives @episode its records, and returns the lines to go with them. @left is from an id to each
 * present line, and keeps those that are gone. */
static GPtrArray *
match_lines (LwOpenEpisode *self, LwEpisode *episode, GHashTable *left)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < episode->lines->len; i++)
    {
      const LwEpisodeLine *read = lw_episode_get_line (episode, i);
      LwOpenLine *line = g_hash_table_lookup (left, read->id);

      g_hash_table_remove (left, read->id);
      g_ptr_array_add (lines, line != NULL ? g_object_ref (line) : lw_open_line_new (read));
      if (line != NULL)
        lw_episode_set_line (episode, i,
                             has_other_row (line->record, read)
                               ? revise (line, read)
                               : lw_episode_line_ref (line->record));
    }

  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      if (holds_work (self, line) && g_hash_table_remove (left, line->record->id))
        {
          g_ptr_array_add (lines, g_object_ref (line));
          g_ptr_array_add (episode->lines, lw_episode_line_ref (line->record));
        }
    }

  return lines;
}

/* What the user may have changed while the files were read. */
static void
keep_settings (LwEpisode *episode, const LwEpisode *present)
{
  g_autoptr (LwEpisode) other = lw_episode_copy (present);
  LwEpisode read = *episode;

  episode->recipe = other->recipe;
  episode->cast = other->cast;
  episode->targets = other->targets;
  other->recipe = read.recipe;
  other->cast = read.cast;
  other->targets = read.targets;
}

void
lw_open_episode_follow_lines (LwOpenEpisode *self)
{
  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      line->index = i;
      line->is_due = TRUE;
      lw_folder_watch_add (self->watch, line->record->sound);
    }

  lw_folder_watch_add (self->watch, self->work->episode->sheet);
}

void
lw_open_episode_take_lines (LwOpenEpisode *self, const LwEpisode *read)
{
  g_autoptr (GHashTable) gone = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) old = self->lines;
  LwOpenLine *active = self->near[LW_NEAR_ACTIVE];
  LwEpisodeWork *work = lw_open_episode_begin_change (self);
  g_autoptr (LwEpisode) present = work->episode;

  for (guint i = 0; i < old->len; i++)
    g_hash_table_insert (gone, ((LwOpenLine *) old->pdata[i])->record->id, old->pdata[i]);

  work->episode = lw_episode_copy (read);
  work->revision++;
  keep_settings (work->episode, present);
  self->lines = match_lines (self, work->episode, gone);
  self->has_sheet_changed = FALSE;
  lw_open_episode_follow_lines (self);
  lw_open_episode_set_near (self, lw_open_episode_has_line (self, active) ? active : NULL, NULL,
                            NULL);

  for (guint i = 0; i < old->len; i++)
    if (!lw_open_episode_has_line (self, old->pdata[i]))
      {
        g_hash_table_remove (work->documents, lw_open_line_get_id (old->pdata[i]));
        lw_open_line_stop_loading (old->pdata[i]);
        lw_open_episode_drop_clip (self, old->pdata[i]);
      }

  g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, self->lines->len);
  lw_open_episode_end_change (self);
  g_signal_emit_by_name (self, "problems-changed");
  if (self->near[LW_NEAR_ACTIVE] == NULL && self->lines->len > 0)
    lw_open_episode_set_active (self, self->lines->pdata[0]);
  lw_open_episode_go_on (self);
}

/* Data folders */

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
  lw_open_episode_go_on (self);
}

/* Other programs' changes */

static char *
dup_sheet_notice (LwOpenEpisode *self)
{
  g_autofree char *name = g_filename_display_basename (self->work->episode->sheet);

  return g_strdup_printf (_ ("“%s” has changed on disk"), name);
}

void
lw_open_episode_follow_files (LwOpenEpisode *self, GHashTable *paths)
{
  const char *sheet = self->work->episode->sheet;

  if (self->is_closed)
    return;

  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      if (line->record->sound != NULL && g_hash_table_contains (paths, line->record->sound))
        {
          line->is_due = TRUE;
          lw_open_line_stop_loading (line);
        }
    }
  lw_open_episode_go_on (self);

  /* It is not read unasked, since that would take back texts that were changed here. */
  if (sheet != NULL && g_hash_table_contains (paths, sheet))
    {
      g_autofree char *notice = dup_sheet_notice (self);

      self->has_sheet_changed = TRUE;
      g_signal_emit_by_name (self, "problems-changed");
      g_signal_emit_by_name (self, "hinted", notice, FALSE);
    }
}

/* Problems */

static void
problem_free (gpointer data)
{
  LwOpenProblem *self = data;

  g_clear_object (&self->line);
  g_free (self->text);
  g_free (self);
}

/* Takes @text. */
static void
add_problem (GPtrArray *problems, LwOpenLine *line, double time, char *text)
{
  LwOpenProblem *problem = g_new (LwOpenProblem, 1);

  *problem = (LwOpenProblem){ line != NULL ? g_object_ref (line) : NULL, time, text };
  g_ptr_array_add (problems, problem);
}

static void
list_line_problems (GPtrArray *problems, LwOpenLine *line)
{
  const LwNotes *lost = line->record->lost_fixes;

  if (*lw_open_line_get_problem (line) != '\0')
    add_problem (problems, line, NAN, g_strdup (lw_open_line_get_problem (line)));

  for (guint i = 0; lost != NULL && i < lost->len; i++)
    add_problem (problems, line, lw_notes_get (lost, i)->time,
                 g_strdup (lw_notes_get (lost, i)->text));
}

GPtrArray *
lw_open_episode_dup_problems (LwOpenEpisode *self)
{
  const GPtrArray *repeated = self->work->episode->repeated_ids;
  const GPtrArray *unlisted = self->work->episode->unlisted_sounds;
  GPtrArray *problems = g_ptr_array_new_with_free_func (problem_free);
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  if (self->has_sheet_changed)
    add_problem (problems, NULL, NAN, dup_sheet_notice (self));
  for (guint i = 0; i < self->lines->len; i++)
    list_line_problems (problems, self->lines->pdata[i]);

  for (guint i = 0; i < repeated->len; i++)
    add_problem (problems, lw_open_episode_find_line (self, repeated->pdata[i]), NAN,
                 g_strdup_printf (_ ("the id “%s” is repeated; the first is used"),
                                  (char *) repeated->pdata[i]));

  for (guint i = 0; unlisted->len > 0 && i < self->lines->len; i++)
    if (lw_episode_get_line (self->work->episode, i)->sound != NULL)
      g_hash_table_add (used, lw_episode_get_line (self->work->episode, i)->sound);

  for (guint i = 0; i < unlisted->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (unlisted->pdata[i]);

      if (!g_hash_table_contains (used, unlisted->pdata[i]))
        add_problem (problems, NULL, NAN,
                     g_strdup_printf (_ ("“%s” has no row in the sheet"), name));
    }

  return problems;
}
