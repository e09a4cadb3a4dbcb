/* Watches the sheet and the sounds for other programs' changes. */

#include "workspace/lw-open-episode-private.h"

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
  lw_open_episode_update_loading (self);

  /* It is not read unasked, since that may remove lines and have others analysed again. */
  if (sheet != NULL && g_hash_table_contains (paths, sheet))
    {
      g_autofree char *notice = lw_open_episode_dup_sheet_notice (self);

      self->has_sheet_changed = TRUE;
      g_signal_emit_by_name (self, "problems-changed");
      g_signal_emit_by_name (self, "hinted", notice, FALSE);
    }
}
