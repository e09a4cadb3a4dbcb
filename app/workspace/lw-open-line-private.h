#pragma once

#include "episode/lw-episode.h"
#include "workspace/lw-clip.h"
#include "workspace/lw-open-line.h"

/* All but the record is its episode's to change. */
struct _LwOpenLine
{
  GObject parent_instance;

  LwEpisodeLine *record;
  guint index; /* among the episode's lines */

  /* Once it has been seen it has a history, which is its clip's while there is one. */
  LwClip *clip;
  LwHistory *history;
  gboolean is_blank; /* that history began with nothing, since the line could not be loaded */

  LwDocument *origin; /* the step of that history which the user first left; nullable */

  GPtrArray *analyses; /* the records that it has had, one for each text and sound */

  LwOpening *opening; /* from which its next clip can be made at once; nullable */
  gboolean opens_blank;

  GCancellable *loading;
  gboolean loads_to_show;
  gboolean lacks_sound; /* when it was last looked at */
  gboolean is_due;      /* to be looked at, in case its sound has changed */
  gboolean is_revised;  /* by its sheet or the user, so that its document must be made again */
  LwNotes *notes;       /* of its last analysis; nullable */
};

LwOpenLine *lw_open_line_new (const LwEpisodeLine *record);
void lw_open_line_set_record (LwOpenLine *self, const LwEpisodeLine *record);

/* Keeps @record, which a job has made, for the next. */
void lw_open_line_note_analysis (LwOpenLine *self, const LwEpisodeLine *record);

/* Gives @record, which is not shared yet, the text and the figures that it had when @document was
 * analysed, for when a later analysis is undone. */
void
lw_open_line_recall_analysis (LwOpenLine *self, const LwDocument *document, LwEpisodeLine *record);

/* The present step of its history, or %NULL if that holds no work. */
const LwDocument *lw_open_line_get_document (LwOpenLine *self);

/* Drops what was being made ready for it, which a change has made useless. */
void lw_open_line_stop_loading (LwOpenLine *self);
