/* What is wrong with an episode's lines, sounds and sheet. */

#include "workspace/lw-open-episode-private.h"

#include <math.h>

#include "model/lw-i18n.h"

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
  else if (line->record->mismatches && line->record->status == LW_LINE_ANALYSED)
    add_problem (problems, line, NAN,
                 g_strdup (_ ("the transcript does not seem to match the sound")));

  for (guint i = 0; lost != NULL && i < lost->len; i++)
    add_problem (problems, line, lw_notes_get (lost, i)->time,
                 g_strdup (lw_notes_get (lost, i)->text));
}

char *
lw_open_episode_dup_sheet_notice (LwOpenEpisode *self)
{
  g_autofree char *name = g_filename_display_basename (self->work->episode->sheet);

  return g_strdup_printf (_ ("“%s” has changed on disk"), name);
}

GPtrArray *
lw_open_episode_dup_problems (LwOpenEpisode *self)
{
  const GPtrArray *repeated = self->work->episode->repeated_ids;
  const GPtrArray *unlisted = self->work->episode->unlisted_sounds;
  GPtrArray *problems = g_ptr_array_new_with_free_func (problem_free);
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  if (self->has_sheet_changed)
    add_problem (problems, NULL, NAN, lw_open_episode_dup_sheet_notice (self));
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
