#pragma once

#include "bake/plan/lw-plan.h"
#include "edit/lw-curve-edit.h"
#include "model/lw-correction.h"

/* Edits of the correction layer. Each returns a new document, or %NULL for no change. @names are
 * those of lanes, and end with %NULL. An amount of an angle is in degrees, and a weight's keys stay
 * within −1 to 1. A shape whose keys are all gone leaves the layer. Adding keys unmutes it. */

/* The seconds over which a correction eases in and out, unless the user chooses. */
#define LW_CORRECTION_FALLOFF 0.1

/* Adds @amount throughout @range, which may be one instant, and eases it away over @falloff seconds
 * on each side. The keys at the foot of the bump are made as needed. */
LwDocument *lw_document_correct (const LwDocument *document,
                                 const char *const *names,
                                 LwRange range,
                                 double amount,
                                 double falloff);

/* Edits the layer's own keys by LW_CURVE_ADD, SET, MOVE, DELETE or PASTE. */
LwDocument *lw_document_edit_corrections (const LwDocument *document,
                                          const char *const *names,
                                          const LwCurveEdit *edit);

/* Makes the layer 0 within @range, or throughout if that is %NULL, for @names or, if that is %NULL,
 * for every shape. */
LwDocument *lw_document_clear_corrections (const LwDocument *document,
                                           const char *const *names,
                                           const LwRange *range);

/* Brings the lips together on the frame nearest to @time. @assets is nullable. @error is set only
 * if the document cannot be baked. */
LwDocument *lw_document_seal_lips (const LwDocument *document,
                                   const LwPlanAssets *assets,
                                   double time,
                                   GError **error);
