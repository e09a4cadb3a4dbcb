#pragma once

#include "workspace/lw-workspace.h"

struct _LwWorkspace
{
  GObject parent_instance;

  GPtrArray *clips;
  LwClip *active;
  LwOpenEpisode *episode;    /* nullable; while there is one, every clip is a line of it */
  guint n_closed_exports;    /* that outlive their episodes */
  char **data_roots;         /* that the user added; nullable */
  GPtrArray *savers;         /* of what is open, and of what is closed but still being written */
  LwLastExport *last_export; /* of any clip; nullable */
  LwDrafts *drafts;
  LwRecentFiles *recent_files;

  GQueue requests; /* that wait for the one that runs */
  GCancellable *opening;
  gboolean saved_meanwhile;
  LwLook look; /* that waits for a first clip */
};

/* lw-workspace.c */

/* Each takes its second argument, and closes any episode that was open. The clip goes in place of
 * the nullable @replaced, and the episode in place of everything. */
void lw_workspace_add_clip (LwWorkspace *self, LwClip *clip, LwClip *replaced);
void lw_workspace_add_episode (LwWorkspace *self, LwOpenEpisode *episode);
gboolean lw_workspace_is_saving (LwWorkspace *self);

/* lw-workspace-queue.c */

void lw_workspace_open_next (LwWorkspace *self);
void lw_workspace_drop_requests (LwWorkspace *self);
