#pragma once

#include "model/lw-ranges.h"
#include "timeline/editor/lw-editor.h"

/* The voice that is being edited, and the times in it that are selected. It is an LwEditable.
 *
 * Signals: "changed" (); "shape-wanted" (), when the user asks to type a shape's name. */
#define LW_TYPE_CUE_SELECTION (lw_cue_selection_get_type ())
G_DECLARE_FINAL_TYPE (LwCueSelection, lw_cue_selection, LW, CUE_SELECTION, GObject)

typedef enum
{
  LW_SELECT_ONLY,
  LW_SELECT_TOGGLE,
  LW_SELECT_EXTEND, /* from what was last selected alone */
} LwSelectMode;

LwCueSelection *lw_cue_selection_new (LwEditor *editor);
LwEditor *lw_cue_selection_get_editor (LwCueSelection *self);

/* %NULL if the document has no voice. */
const LwVoice *lw_cue_selection_get_voice (LwCueSelection *self);
guint lw_cue_selection_get_index (LwCueSelection *self);
const LwRanges *lw_cue_selection_get_ranges (LwCueSelection *self);

/* @range, in the voice at @index, may be empty. */
void lw_cue_selection_select (LwCueSelection *self, guint index, LwRange range, LwSelectMode mode);

/* Moves @ranges of @voice by up to @delta, makes that the edited voice, and selects them there.
 * Returns how far they went. */
double lw_cue_selection_move (LwCueSelection *self,
                              const LwVoice *voice,
                              const LwRanges *ranges,
                              double delta,
                              const char *gesture);

/* The same for the boundary at @time, which goes to @target. What @ranges selected follows it. */
double lw_cue_selection_move_boundary (LwCueSelection *self,
                                       const LwVoice *voice,
                                       const LwRanges *ranges,
                                       double time,
                                       double target,
                                       const char *gesture);

/* Gives the selected cues @shape. With none selected, or if @taps, it begins at the playhead. */
void lw_cue_selection_set_shape (LwCueSelection *self, const char *shape, gboolean taps);

/* Cuts the cue at the playhead, and selects the later part, under another shape. */
void lw_cue_selection_split (LwCueSelection *self);

/* Each run of selected cues takes its first shape; a single cue takes in the next. */
void lw_cue_selection_merge (LwCueSelection *self);

/* Brings the selection's start, or with a positive @side its end, to the playhead. */
void lw_cue_selection_trim (LwCueSelection *self, int side);
