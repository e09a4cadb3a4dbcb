#pragma once

#include "edit/lw-held-voice.h"
#include "timeline/editor/lw-editor.h"

/* The voice that is being edited, and the times in it that are selected. It is an LwEditable.
 *
 * Signals: "changed" (); "shape-wanted" (), when the user asks to type a shape's name;
 * "word-wanted" (), likewise for a word. */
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

/* The document's voice at @index, as it is shown and edited. */
const LwHeldVoice *lw_cue_selection_get_held (LwCueSelection *self, guint index);

/* As it is shown, which may lack detail that the document's has. %NULL if there is no voice. */
const LwVoice *lw_cue_selection_get_voice (LwCueSelection *self);
guint lw_cue_selection_get_index (LwCueSelection *self);
const LwRanges *lw_cue_selection_get_ranges (LwCueSelection *self);

/* @range, in the voice at @index, may be empty. */
void lw_cue_selection_select (LwCueSelection *self, guint index, LwRange range, LwSelectMode mode);

/* The nearest time at which a cue may begin. */
double lw_cue_selection_snap (LwCueSelection *self, double time);

/* Moves @ranges of @held by up to @delta, makes that the edited voice, and selects them there.
 * Returns how far they went. */
double lw_cue_selection_move (LwCueSelection *self,
                              const LwHeldVoice *held,
                              const LwRanges *ranges,
                              double delta,
                              const char *gesture);

/* The same for the boundary at @time, which goes to @target. What @ranges selected follows it. */
double lw_cue_selection_move_boundary (LwCueSelection *self,
                                       const LwHeldVoice *held,
                                       const LwRanges *ranges,
                                       double time,
                                       double target,
                                       const char *gesture);

/* The same for the start of @range, or with a positive @side its end, and the cues within it. */
double lw_cue_selection_stretch (LwCueSelection *self,
                                 const LwHeldVoice *held,
                                 LwRange range,
                                 int side,
                                 double delta,
                                 const char *gesture);

/* Gives the selected cues @shape. With none selected, or if @taps, it begins at the playhead, and
 * the shape that was tapped before lasts until then. */
void lw_cue_selection_set_shape (LwCueSelection *self, const char *shape, gboolean taps);

/* Carries @shape on to the playhead, for a key that is still down since it was tapped. */
void lw_cue_selection_hold_shape (LwCueSelection *self, const char *shape);

/* A shape that is tapped while playing stays up through the rest after it, to wait for the next.
 * This says that none is coming, and cuts it back. */
void lw_cue_selection_end_tap (LwCueSelection *self);

/* Renames the phrase or word at @index, and keeps its cues. */
void
lw_cue_selection_retype (LwCueSelection *self, LwScriptLevel level, guint index, const char *text);

/* Brings back the dropped cue that is nearest to @time, and selects it. */
void lw_cue_selection_restore (LwCueSelection *self, double time);

void lw_cue_selection_set_locked (LwCueSelection *self, gboolean is_locked);

/* Cuts the cue at the playhead, and selects the later part, under another shape. */
void lw_cue_selection_split (LwCueSelection *self);

/* Each run of selected cues takes its first shape; a single cue takes in the next. */
void lw_cue_selection_merge (LwCueSelection *self);

/* Brings the selection's start, or with a positive @side its end, to the playhead. */
void lw_cue_selection_trim (LwCueSelection *self, int side);
