/* Merges rows that were read anew with the lines that are open. */

#include "workspace/lw-open-episode-private.h"

#include "episode/lw-line-document.h"
#include "model/lw-string.h"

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
  char **places[] = { &record->sound,   &record->text,     &record->imported_text,
                      &record->speaker, &record->language, &record->expression };
  const char *values[] = { read->sound,   read->text,     read->imported_text,
                           read->speaker, read->language, read->expression };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    lw_set_string (places[i], values[i]);
  if (read->status == LW_LINE_WAITING)
    record->status = LW_LINE_WAITING;

  line->is_revised = TRUE;
  lw_open_line_stop_loading (line);
  return record;
}

static gboolean
holds_work (LwOpenEpisode *self, LwOpenLine *line)
{
  const LwDocument *document = lw_episode_work_get_document (self->work, line->record->id);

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
        lw_episode_work_set_document (work, lw_open_line_get_id (old->pdata[i]), NULL);
        lw_open_line_stop_loading (old->pdata[i]);
        lw_open_episode_drop_clip (self, old->pdata[i]);
      }

  g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, self->lines->len);
  lw_open_episode_end_change (self);
  g_signal_emit_by_name (self, "problems-changed");
  if (self->near[LW_NEAR_ACTIVE] == NULL && self->lines->len > 0)
    lw_open_episode_set_active (self, self->lines->pdata[0]);
  lw_open_episode_update_loading (self);
}
