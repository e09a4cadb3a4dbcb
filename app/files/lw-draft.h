#pragma once

#include "files/lw-file-version.h"
#include "files/lw-work-kind.h"

/* Unsaved work, in a private folder of its own under the user's state folder. Whoever has an
 * LwDraft holds a lock on that folder, which the system lifts when the process ends. */
typedef struct
{
  char *id;
  char *path;         /* of the project or episode inside */
  char *project_path; /* where the work was last saved; nullable */
  LwFileVersion base; /* of that project, from which the work went on */
  char *source_path;  /* what the work was read from; nullable */
  char *name;         /* as the title showed it */
  gint64 time;        /* of the last write, in seconds since 1970 */
  int lock;
} LwDraft;

/* Makes a new, empty one. */
LwDraft *lw_draft_create (const LwWorkKind *kind, GError **error);

/* Returns %NULL if there is no such draft, or if it is in use. */
LwDraft *lw_draft_claim (const char *id);

/* Claims every draft that is not in use, the newest first. */
GPtrArray *lw_draft_claim_all (void);

/* @work is of the @kind that the draft was made for. Any thread may call it. */
gboolean lw_draft_write (LwDraft *self,
                         const LwWorkKind *kind,
                         gconstpointer work,
                         GHashTable *exports,
                         const char *project_path,
                         const LwFileVersion *base,
                         const char *name,
                         GError **error);

/* Both free @self. The first leaves the draft to be claimed. */
void lw_draft_release (LwDraft *self);
void lw_draft_remove (LwDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwDraft, lw_draft_release)
