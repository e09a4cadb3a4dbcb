#pragma once

#include "jobs/lw-open.h"
#include "lw-preview-bake.h"

/* One change to the open files, read and baked away from the main thread. */
typedef struct
{
  /* What is asked for: files to open, or with no @paths a source to read again. */
  char **paths;
  char **first_recipe;
  gboolean adds;
  char *reread; /* that source's path */
  char *option;
  char *value;

  /* What is open when it starts, and then what will be. */
  LwInputs *inputs;
  LwDocument *earlier; /* whose recipe carries over, or %NULL */
  LwSound *sound;      /* nullable */

  LwNotes *notes;
  LwPreviewBake *bake;
} LwOpening;

/* As for lw_session_open() and lw_session_reread(). */
LwOpening *lw_opening_new (const char *const *paths, gboolean adds, const char *const *recipe);
LwOpening *lw_opening_new_reread (const LwSource *source, const char *option, const char *value);
void lw_opening_free (LwOpening *self);

/* Says what is open now. Each may be %NULL. */
void lw_opening_start_from (LwOpening *self,
                            const LwInputs *inputs,
                            const LwDocument *document,
                            const LwSound *sound);

/* Any thread may call it. */
gboolean lw_opening_run (LwOpening *self, GCancellable *cancellable, GError **error);
