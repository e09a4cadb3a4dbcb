#include "workspace/lw-episode-opening.h"

#include "episode/lw-episode-file.h"
#include "episode/lw-episode-import.h"

LwEpisodeOpening *
lw_episode_opening_new (const char *const *columns)
{
  LwEpisodeOpening *self = g_new0 (LwEpisodeOpening, 1);

  for (LwColumn i = 0; i < LW_N_COLUMNS && columns != NULL; i++)
    self->columns[i] = g_strdup (columns[i]);
  self->notes = lw_notes_new ();

  return self;
}

void
lw_episode_opening_free (LwEpisodeOpening *self)
{
  for (LwColumn i = 0; i < LW_N_COLUMNS; i++)
    g_free (self->columns[i]);
  g_clear_pointer (&self->base, lw_episode_unref);
  g_clear_pointer (&self->work, lw_episode_work_unref);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static LwEpisode *
add_sheet (LwEpisodeOpening *self,
           const LwEpisode *base,
           const LwDrop *drop,
           const char *encoding,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (LwSheet) sheet =
    lw_sheet_open (drop->sheet, (const char *const *) self->columns, encoding, error);

  if (sheet == NULL)
    return NULL;

  self->needs_columns = sheet->columns[LW_COLUMN_ID] < 0 && sheet->columns[LW_COLUMN_SOUND] < 0;
  return lw_episode_add_sheet (base, sheet, (const char *const *) drop->sounds, NULL, cancellable,
                               error);
}

/* A sheet that is read again keeps the columns that were chosen for it. */
static void
recall_columns (LwEpisodeOpening *self, const LwEpisode *base)
{
  for (LwColumn i = 0; i < LW_N_COLUMNS; i++)
    if (self->columns[i] != NULL)
      return;

  for (LwColumn i = 0; i < LW_N_COLUMNS; i++)
    self->columns[i] = g_strdup (base->columns[i]);
}

static LwEpisode *
read_lines (LwEpisodeOpening *self,
            const LwDrop *drop,
            const char *encoding,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (LwEpisode) base = self->base != NULL ? lw_episode_ref (self->base) : lw_episode_new ();
  gboolean is_same_sheet = drop->sheet != NULL && g_strcmp0 (drop->sheet, base->sheet) == 0;

  if (is_same_sheet)
    recall_columns (self, base);
  if (drop->sheet != NULL)
    return add_sheet (self, base, drop,
                      encoding == NULL && is_same_sheet ? base->encoding : encoding, cancellable,
                      error);
  if (drop->sounds != NULL)
    return lw_episode_add_sounds (base, (const char *const *) drop->sounds, NULL, cancellable,
                                  error);

  return lw_episode_read_again (base, NULL, cancellable, error);
}

/* What a new episode is named after. */
static char *
dup_source (const LwDrop *drop)
{
  if (drop->episode != NULL || drop->sheet != NULL || drop->sounds == NULL)
    return g_strdup (drop->episode != NULL ? drop->episode : drop->sheet);

  return drop->sounds[1] == NULL ? g_strdup (drop->sounds[0])
                                 : g_path_get_dirname (drop->sounds[0]);
}

gboolean
lw_episode_opening_run (LwEpisodeOpening *self,
                        const LwDrop *drop,
                        const LwDraft *draft,
                        const char *encoding,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autofree char *source = dup_source (drop);
  g_autoptr (LwEpisode) episode = NULL;

  g_clear_pointer (&self->work, lw_episode_work_unref);
  if (draft != NULL)
    return (self->work = lw_episode_work_recover (draft, error)) != NULL;

  /* The version comes first, so that a change during the reading shows as one. */
  if (drop->episode != NULL)
    self->version = lw_file_version_read (drop->episode);
  episode = drop->episode != NULL ? lw_episode_load (drop->episode, self->notes, error)
                                  : read_lines (self, drop, encoding, cancellable, error);
  if (episode != NULL)
    self->work = lw_episode_work_new (episode, source);

  return episode != NULL;
}
