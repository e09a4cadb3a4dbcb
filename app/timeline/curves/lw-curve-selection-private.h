#pragma once

#include "timeline/curves/lw-curve-selection.h"

/* Shared by the selection and its commands. */

/* What an edit calls the curve of the lane @name, or %NULL if it cannot be edited. */
const char *_lw_curve_selection_get_edited_name (LwCurveSelection *self, const char *name);

/* The keys of that lane that an edit changes, or %NULL. */
LwChannel *_lw_curve_selection_dup_keys (LwCurveSelection *self, const char *name);

/* As lw_curve_selection_edit(), for the curves that an edit calls @names. */
LwDocument *_lw_curve_selection_edit_some (LwCurveSelection *self,
                                           const LwDocument *document,
                                           const char *const *names,
                                           const LwCurveEdit *edit);

/* As lw_document_correct(), with the editor's falloff. */
LwDocument *_lw_curve_selection_correct_some (LwCurveSelection *self,
                                              const LwDocument *document,
                                              const char *const *names,
                                              LwRange range,
                                              double amount);

/* Does what the Edit menu asks to the keys of the chosen curves. */
void _lw_curve_selection_run (LwCurveSelection *self, LwCommand command, int amount);
