#pragma once

#include "workspace/lw-episode-opening.h"
#include "workspace/lw-workspace.h"

typedef struct
{
  LwOpening *opening;
  LwClip *clip;    /* that it changes or replaces; %NULL is the active one when its turn comes */
  LwOpenMode mode; /* of a drop, whose kind is settled then too */

  LwEpisodeOpening *lines; /* if the drop or the draft is an episode, or lines for one */
  LwOpenEpisode *episode;  /* that they join; nullable */
} LwOpenRequest;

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

  GQueue requests; /* of LwOpenRequest, that wait for the one that runs */
  GCancellable *opening;
  gboolean saved_meanwhile;
  LwLook look; /* that waits for a first clip */
};

/* lw-workspace.c */

/* Each takes its second argument, and closes any episode that was open. The clip goes in place of
 * the nullable @replaced, and the episode in place of everything. */
void lw_workspace_add_clip (LwWorkspace *self, LwClip *clip, LwClip *replaced);
void lw_workspace_add_episode (LwWorkspace *self, LwOpenEpisode *episode);
gboolean lw_workspace_has_clip (LwWorkspace *self, LwClip *clip);
gboolean lw_workspace_is_saving (LwWorkspace *self);

/* These emit "failed" and "hinted". */
void lw_workspace_fail (LwWorkspace *self, const char *title, const char *cause);
void lw_workspace_hint (LwWorkspace *self, const char *text, gboolean has_notes);

/* lw-workspace-queue.c */

/* Takes @opening. @clip is nullable. */
LwOpenRequest *lw_open_request_new (LwOpening *opening, LwClip *clip, LwOpenMode mode);

/* Takes @request. */
void lw_workspace_push_request (LwWorkspace *self, LwOpenRequest *request);
void lw_workspace_open_next (LwWorkspace *self);
void lw_workspace_drop_requests (LwWorkspace *self);

/* lw-workspace-requests.c */

/* What a request does depends on what is open when its turn comes. Returns %FALSE if that is
 * nothing. */
gboolean lw_workspace_settle_request (LwWorkspace *self, LwOpenRequest *request);

/* lw-workspace-results.c */

void lw_workspace_take_result (LwWorkspace *self, const LwOpenRequest *request);
void
lw_workspace_report_failure (LwWorkspace *self, const LwOpenRequest *request, const GError *error);

/* @clip is nullable, for whatever is open. */
void lw_workspace_take_back_discard (LwWorkspace *self, LwClip *clip);
