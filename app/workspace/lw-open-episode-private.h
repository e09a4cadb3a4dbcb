#pragma once

#include "files/lw-episode-work.h"
#include "files/lw-folder-watch.h"
#include "jobs/lw-batch.h"
#include "workspace/lw-open-episode.h"
#include "workspace/lw-open-line-private.h"

typedef enum
{
  LW_NEAR_ACTIVE,
  LW_NEAR_NEXT,
  LW_NEAR_PREVIOUS,
  LW_N_NEAR,
} LwNear;

struct _LwOpenEpisode
{
  GObject parent_instance;

  LwEpisodeWork *work;
  LwEpisodeWork *opened; /* as it began; %NULL if that was a draft */
  GPtrArray *lines;      /* of LwOpenLine, as the work has them */
  LwDocumentSaver *saver;
  LwFolderWatch *watch; /* of the sounds and the sheet */
  gboolean has_sheet_changed;
  guint n_waiting;
  gboolean is_line_only;
  gboolean is_closed;

  LwOpenLine *near[LW_N_NEAR]; /* those that are kept ready; each is nullable */
  LwOpenLine *shown;           /* whose clip is in view; nullable */
  GQueue seen;                 /* of the lines that have clips, the latest first */
  GHashTable *characters;      /* from a path to the LwMedia that was last loaded from it */
  guint n_loading;
  gboolean is_analysing;

  GCancellable *exporting;
  LwBatch *batch; /* its task's */
  guint progress_timer;
};

/* lw-open-episode.c */

/* Whether the nullable @line is still one of an episode that is open. */
gboolean lw_open_episode_has_line (LwOpenEpisode *self, const LwOpenLine *line);

/* Each line is nullable. */
void lw_open_episode_set_near (LwOpenEpisode *self,
                               LwOpenLine *active,
                               LwOpenLine *next,
                               LwOpenLine *previous);

/* A change is made to the copy that the first returns, and then published. */
LwEpisodeWork *lw_open_episode_begin_change (LwOpenEpisode *self);
void lw_open_episode_end_change (LwOpenEpisode *self);

/* lw-open-episode-clips.c */

/* Shows the active line if it is ready, and starts whatever loading is wanted next. */
void lw_open_episode_update_loading (LwOpenEpisode *self);
void lw_open_episode_drop_clip (LwOpenEpisode *self, LwOpenLine *line);

/* Gives the line in view what other lines have changed in the episode. */
void lw_open_episode_catch_up_shown (LwOpenEpisode *self);

/* lw-open-episode-edits.c */

/* Handles the "stepped" signal of a line's clip. */
void
lw_open_episode_follow_step (LwOpenEpisode *self, const LwDocument *before, int mark, LwClip *clip);

/* lw-open-episode-files.c */

/* Numbers the lines, and has their files looked at and watched. */
void lw_open_episode_follow_lines (LwOpenEpisode *self);

/* Handles the watch's "changed" signal. */
void lw_open_episode_follow_files (LwOpenEpisode *self, GHashTable *paths);

/* lw-open-episode-problems.c */

/* Says that the sheet has changed on disk. */
char *lw_open_episode_dup_sheet_notice (LwOpenEpisode *self);

/* lw-open-episode-export.c */

double lw_open_episode_get_export_progress (LwOpenEpisode *self);
