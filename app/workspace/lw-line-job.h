#pragma once

#include "files/lw-episode-work.h"
#include "workspace/lw-opening.h"

/* Brings one line up to date away from the main thread, and may make it ready to be shown. */
typedef struct
{
  /* What is asked for. */
  LwEpisodeWork *work;
  const LwEpisodeLine *line; /* the work's */
  LwDocument *document;      /* in place of its project; nullable */
  gboolean must_load;        /* even if nothing shows that its sound or text has changed */
  GPtrArray *characters; /* of LwMedia, that are loaded already; %NULL if it is not to be shown */

  gboolean lacks_sound;

  /* What came of it. All are %NULL if there was nothing to do. */
  LwEpisodeLine *updated;
  LwDocument *loaded; /* %NULL after a failure, whose cause is in the line */
  gboolean was_analysed;
  gboolean had_fixes; /* that were to follow that analysis */
  LwNotes *notes;

  /* If it is to be shown. After a failure this has what there is of the line, or else a blank. */
  LwOpening *opening;
  gboolean is_blank;
} LwLineJob;

/* @document is nullable. */
LwLineJob *lw_line_job_new (const LwEpisodeWork *work, guint index, const LwDocument *document);
void lw_line_job_free (LwLineJob *self);

/* Any thread may call it. What comes of a job that was cancelled means nothing. */
void lw_line_job_run (LwLineJob *self, GCancellable *cancellable);
