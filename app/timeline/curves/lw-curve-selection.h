#pragma once

#include "edit/lw-curve-edit.h"
#include "timeline/editor/lw-editor.h"

/* The chosen curve lanes, by name, and the range of their keys that is selected. In the graph
 * editor those can be the keys of the correction layer, which the edits then change.
 *
 * Signals:
 *   "changed" ()
 *   "value-wanted" ()     the user asked to type the selected keys' value */
#define LW_TYPE_CURVE_SELECTION (lw_curve_selection_get_type ())
G_DECLARE_FINAL_TYPE (LwCurveSelection, lw_curve_selection, LW, CURVE_SELECTION, GObject)

/* The one that belongs to @editor. */
LwCurveSelection *lw_curve_selection_get (LwEditor *editor);
LwEditor *lw_curve_selection_get_editor (LwCurveSelection *self);

/* Lists of names end with %NULL. The @lead is the lane that grows to be edited. Unless it is given,
 * the old one stays if it is still chosen. */
void lw_curve_selection_choose (LwCurveSelection *self, const char *const *names, const char *lead);
void lw_curve_selection_toggle (LwCurveSelection *self, const char *name);
const char *const *lw_curve_selection_get_names (LwCurveSelection *self);
gboolean lw_curve_selection_has (LwCurveSelection *self, const char *name);
const char *lw_curve_selection_get_lead (LwCurveSelection *self);

/* Makes @name the lead, and the only chosen lane if it was not among them. */
void lw_curve_selection_lead_with (LwCurveSelection *self, const char *name);

/* While the graph editor shows them, the chosen curves stay chosen when they lose the selection. */
void lw_curve_selection_set_graphed (LwCurveSelection *self, gboolean is_graphed);
gboolean lw_curve_selection_is_graphed (LwCurveSelection *self);

/* Edits in the graph go to the layer if the user wants that, or if every chosen curve is baked. */
void lw_curve_selection_want_layer (LwCurveSelection *self, gboolean wants_layer);
gboolean lw_curve_selection_is_on_layer (LwCurveSelection *self);
gboolean lw_curve_selection_is_all_baked (LwCurveSelection *self);

/* The place of @name among the chosen, which gives its colour in the graph, or -1. */
int lw_curve_selection_find (LwCurveSelection *self, const char *name);

/* %NULL stands for no keys. If some were selected, the new ones are of the same curves. */
void lw_curve_selection_set_keys (LwCurveSelection *self, const LwRange *keys);

/* Selects keys of just those chosen curves that are in @holders, or of all if that is %NULL. */
void
lw_curve_selection_set_keys_of (LwCurveSelection *self, LwRange keys, const char *const *holders);
gboolean lw_curve_selection_holds_keys (LwCurveSelection *self, const char *name);
const LwRange *lw_curve_selection_get_keys (LwCurveSelection *self);

/* The chosen curves, or those of them whose keys are selected. */
const char *const *lw_curve_selection_get_holders (LwCurveSelection *self);

/* For a press on the key at @time of the curve @name, or of every chosen one if that is %NULL. It
 * becomes the selection, unless it is in that already or @extends it. */
void lw_curve_selection_pick_key (LwCurveSelection *self,
                                  const char *name,
                                  double time,
                                  gboolean extends);

/* Finds the time that the selected keys decide, or else the loop range. */
gboolean lw_curve_selection_get_range (LwCurveSelection *self, LwRange *range);

/* As lw_lane_sources_is_mapped_angle() says. */
gboolean lw_curve_selection_is_mapped_angle (LwCurveSelection *self, const char *name);

/* What feeds the lane @name, as lw_lane_sources_find() says. */
const LwChannel *lw_curve_selection_find_source (LwCurveSelection *self, const char *name);
const char *lw_curve_selection_get_source_name (LwCurveSelection *self, const char *name);

/* The keys that edits change: the lead's, or else the first chosen curve's that has any; or %NULL.
 */
LwChannel *lw_curve_selection_dup_curve (LwCurveSelection *self);

/* Whether any chosen lane is editable. Hints at why not, and at baked lanes that are left out. */
gboolean lw_curve_selection_check (LwCurveSelection *self);

/* Returns @document with its chosen, editable curves edited, or %NULL if none changes. */
LwDocument *lw_curve_selection_edit (LwCurveSelection *self,
                                     const LwDocument *document,
                                     const LwCurveEdit *edit);

/* Makes that a step of the open document's history, if it changes anything. */
void lw_curve_selection_apply (LwCurveSelection *self, const LwCurveEdit *edit, const char *label);

/* The same for a correction of each by @amount throughout @range, with the editor's falloff. */
void lw_curve_selection_correct (LwCurveSelection *self, LwRange range, double amount);

/* Adds a key to each chosen curve, and selects it. @value is as %LW_CURVE_ADD takes it. */
void lw_curve_selection_add_keys (LwCurveSelection *self, double time, double value);

/* Where a move starts from. */
typedef struct
{
  LwDocument *document;
  LwChannel *curve; /* the one that was taken hold of; %NULL to pull a new correction out */
  LwRange keys;
  char **holders; /* nullable */
  char **raised;  /* the curves whose values move, as the edit names them */
} LwKeyMove;

/* Starts from the selected keys, by those of the lane @name, which is nullable, in @curve. */
LwKeyMove
lw_curve_selection_begin_move (LwCurveSelection *self, const char *name, const LwChannel *curve);
void lw_key_move_clear (LwKeyMove *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwKeyMove, lw_key_move_clear)

/* Moves the keys later by @shift and up by @amount, as part of @gesture. Returns whether that
 * differs from the start, and selects them. */
gboolean lw_curve_selection_move_keys (
  LwCurveSelection *self, const LwKeyMove *move, double shift, double amount, const char *gesture);
