#pragma once

#include "timeline/cues/lw-cue-selection.h"

struct _LwCueSelection
{
  GObject parent_instance;

  LwEditor *editor;
  GPtrArray *held; /* of LwHeldVoice, by index: each may be stale or %NULL */
  LwVoice *voice;  /* as shown, that the ranges were chosen in; nullable */
  guint index;
  guint active_index; /* of the animated voice, when last seen */
  LwRanges *ranges;
  LwRange anchor;
  LwCue tap;      /* the last, with no shape once the voice has changed in another way */
  LwVoice *ended; /* the voice if no tap follows that one, while it is open-ended; else %NULL */
};

/* Makes @self the editor's target, and emits "changed". */
void _lw_cue_selection_announce (LwCueSelection *self);

/* Takes @ranges. */
void _lw_cue_selection_reselect (LwCueSelection *self, LwRanges *ranges);

/* Takes @voice, which becomes the document's as it is. */
void _lw_cue_selection_store (LwCueSelection *self,
                              LwVoice *voice,
                              const char *label,
                              const char *gesture);

/* Takes @voice, an edit of the shown one. An edit that changes nothing leaves no step to undo. */
void _lw_cue_selection_commit (LwCueSelection *self,
                               LwVoice *voice,
                               const char *label,
                               const char *gesture);

gboolean _lw_cue_selection_can_run (LwEditable *editable, LwCommand command);
void _lw_cue_selection_run (LwEditable *editable, LwCommand command, int amount);
void _lw_cue_selection_remove_cut (LwEditable *editable);
