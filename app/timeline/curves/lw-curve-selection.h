#pragma once

#include "edit/lw-curve-edit.h"
#include "timeline/editor/lw-editor.h"

/* The chosen curve lanes, by name, and the range of their keys that is selected.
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

/* %NULL stands for no keys. */
void lw_curve_selection_set_keys (LwCurveSelection *self, const LwRange *keys);
const LwRange *lw_curve_selection_get_keys (LwCurveSelection *self);

/* Finds the time that the selected keys decide, or else the loop range. */
gboolean lw_curve_selection_get_range (LwCurveSelection *self, LwRange *range);

/* What feeds the lane @name, as lw_lane_sources_find() says. */
const LwChannel *lw_curve_selection_find_source (LwCurveSelection *self, const char *name);
const char *lw_curve_selection_get_source_name (LwCurveSelection *self, const char *name);

/* The lead's curve, or else the first chosen one that is editable, or %NULL. */
LwChannel *lw_curve_selection_dup_curve (LwCurveSelection *self);

/* Whether any chosen lane is editable. Hints at why not, and at baked lanes that are left out. */
gboolean lw_curve_selection_check (LwCurveSelection *self);

/* Returns @document with its chosen, editable curves edited, or %NULL if none changes. */
LwDocument *lw_curve_selection_edit (LwCurveSelection *self,
                                     const LwDocument *document,
                                     const LwCurveEdit *edit);

/* Makes that a step of the open document's history, if it changes anything. */
void lw_curve_selection_apply (LwCurveSelection *self, const LwCurveEdit *edit, const char *label);

/* Adds a key to each chosen curve, and selects it. @value is as %LW_CURVE_ADD takes it. */
void lw_curve_selection_add_keys (LwCurveSelection *self, double time, double value);

/* Where a move starts from. */
typedef struct
{
  LwDocument *document;
  LwChannel *curve; /* the one whose values move too */
  LwRange keys;
} LwKeyMove;

/* Moves the chosen curves' keys later by @shift, and those of the move's own up by @amount, as part
 * of @gesture. Returns whether that differs from the start, and selects them. */
gboolean lw_curve_selection_move_keys (
  LwCurveSelection *self, const LwKeyMove *move, double shift, double amount, const char *gesture);
