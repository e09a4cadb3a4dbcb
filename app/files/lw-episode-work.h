#pragma once

#include "episode/lw-episode.h"
#include "files/lw-draft.h"
#include "files/lw-project-ledger.h"

#define LW_WORK_PAGES 64

/* An episode with the documents that its lines' projects do not hold yet. It is a snapshot: to
 * change one, change a copy. */
typedef struct
{
  LwEpisode *episode;
  char *source; /* the episode's file, or else its sheet or its sounds' folder; nullable */

  /* These tell whether two states of the work differ by anything that the user did. */
  guint revision; /* counts the changes that can be neither undone nor analysed again */
  GHashTable
    *steps; /* from a line's id to the step of its history that it is at, if it has moved */

  LwProjectLedger *ledger; /* shared by every copy */

  /*< private >*/
  /* From a line's id to its LwDocument. Each analysis makes a copy of the work, so the table is in
   * pages, which copies share until they change one. */
  GHashTable *pages[LW_WORK_PAGES];
  gboolean owns_page[LW_WORK_PAGES];
} LwEpisodeWork;

extern const LwWorkKind lw_episode_work_kind;

LwEpisodeWork *lw_episode_work_new (const LwEpisode *episode, const char *source);

/* Reads all that @draft holds, so that the work can outlive it. */
LwEpisodeWork *lw_episode_work_recover (const LwDraft *draft, GError **error);
LwEpisodeWork *lw_episode_work_copy (const LwEpisodeWork *self);
LwEpisodeWork *lw_episode_work_ref (const LwEpisodeWork *self);
void lw_episode_work_unref (LwEpisodeWork *self);

/* A line's document is nullable. */
const LwDocument *lw_episode_work_get_document (const LwEpisodeWork *self, const char *id);
void lw_episode_work_set_document (LwEpisodeWork *self, const char *id, const LwDocument *document);

/* A table from ids to all the documents. */
GHashTable *lw_episode_work_dup_documents (const LwEpisodeWork *self);

/* A %NULL @step is the one at which the line began. */
void lw_episode_work_set_step (LwEpisodeWork *self, const char *id, const LwDocument *step);

/* Once a copy was saved at @path: links the lines to their projects there, and lets go of the
 * documents that those hold. */
void lw_episode_work_settle (LwEpisodeWork *self, const char *path);

/* Any thread may call these two. */

/* To be called before the project at @path is read, so that a save can tell if it has changed. */
void lw_episode_work_note_project (const LwEpisodeWork *self, const char *path);

/* Has a save treat that project as another's work, since it could not be read. */
void lw_episode_work_spare_project (const LwEpisodeWork *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEpisodeWork, lw_episode_work_unref)
