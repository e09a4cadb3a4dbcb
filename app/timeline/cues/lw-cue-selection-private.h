#pragma once

#include "timeline/cues/lw-cue-selection.h"

struct _LwCueSelection
{
  GObject parent_instance;

  LwEditor *editor;
  LwVoice *voice; /* that the ranges were chosen in; nullable */
  guint index;
  guint active_index; /* of the animated voice, when last seen */
  LwRanges *ranges;
  LwRange anchor;
};

/* Makes @self the editor's target, and emits "changed". */
void _lw_cue_selection_announce (LwCueSelection *self);

/* Takes @ranges. */
void _lw_cue_selection_reselect (LwCueSelection *self, LwRanges *ranges);

/* Takes @voice. An edit that changes nothing leaves no step to undo. */
void _lw_cue_selection_commit (LwCueSelection *self,
                               LwVoice *voice,
                               const char *label,
                               const char *gesture);

gboolean _lw_cue_selection_can_run (LwEditable *editable, LwCommand command);
void _lw_cue_selection_run (LwEditable *editable, LwCommand command, int amount);
void _lw_cue_selection_remove_cut (LwEditable *editable);
