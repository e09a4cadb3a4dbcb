#pragma once

#include "episode/lw-episode-import.h"
#include "jobs/lw-transcript-file.h"

/* One reading of sounds or of a sheet, which makes @episode from @old. */
typedef struct
{
  const LwEpisode *old;
  LwEpisode *episode;
  GHashTable *places; /* from the key of each old line to its index */
  GHashTable *seen;   /* the keys that this reading has met */
  LwFolderIndex *transcripts;
  LwNotes *notes;
  GCancellable *cancellable;
  guint n_costly_probes;
} LwImport;

/* lw-episode-import.c */

void
lw_import_init (LwImport *self, const LwEpisode *old, LwNotes *notes, GCancellable *cancellable);
void lw_import_clear (LwImport *self);

/* The index of the old line that @id means, or -1; and that line, or %NULL. */
int lw_import_find_old (const LwImport *self, const char *id);
const LwEpisodeLine *lw_import_get_old (const LwImport *self, int index);

/* The first with an id is the line; the others are listed as repeated. */
gboolean lw_import_claim_id (LwImport *self, const char *id);

/* Leaves the text alone if there is no transcript. */
void lw_import_read_transcript (const LwImport *self, LwEpisodeLine *line);

/* Takes @line, a changed copy of the nullable @old, and gives it the status that is due. */
LwEpisodeLine *
lw_import_settle_line (LwImport *self, LwEpisodeLine *line, const LwEpisodeLine *old);

gboolean lw_import_check_count (guint n_lines, GError **error);

/* Notes what is missing or repeated, and gives up the episode. */
LwEpisode *lw_import_finish (LwImport *self, GError **error);

/* lw-episode-import-sounds.c */

LwEpisode *lw_import_read_transcripts_again (const LwEpisode *self,
                                             LwNotes *notes,
                                             GCancellable *cancellable,
                                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwImport, lw_import_clear)
