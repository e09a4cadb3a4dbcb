#pragma once

#include "face/lw-expression-library.h"
#include "model/lw-document.h"

/* A document's current expression, and the stack of library expressions that it may be the sum of.
 * These change @document, so give them a copy that is not shared yet. Every @notes is nullable. */

/* Sets one of ARKit's units, unclamped. An unknown @unit is skipped with a note. This is not a part
 * of the stack, whose next change wipes it. */
void lw_expression_set (LwDocument *document, const char *unit, double weight, LwNotes *notes);

/* Leaves the stack, so that lw_expression_stack_rebuild() brings its sum back. */
void lw_expression_clear (LwDocument *document);
LwUnitWeights lw_expression_read (const LwDocument *document);

/* Whether the current expression is other than the stack's sum. */
gboolean lw_expression_is_composed (const LwDocument *document);

/* The weighted sum of @rows, which are LwExpressionLayer, then kept within 0 to 1. */
LwUnitWeights lw_expression_stack_aggregate (const GPtrArray *rows);

/* The row of @asset, or %NULL. */
const LwExpressionLayer *lw_expression_stack_find (const LwDocument *document, const char *asset);

/* Each of the rest ends by making the stack's sum the current expression. */

/* Adds @row, in place of any with its asset. */
void lw_expression_stack_put (LwDocument *document, const LwExpressionLayer *row);

/* A @weight of 0 or less removes the row. A new row's units come from @library, which is nullable;
 * if it lacks them, the row moves nothing, with a note. An empty @asset is an error. */
gboolean lw_expression_stack_set_weight (LwDocument *document,
                                         const LwExpressionLibrary *library,
                                         const char *asset,
                                         double weight,
                                         LwNotes *notes,
                                         GError **error);

/* Puts the file on the stack, alone unless @appends. Its asset is found from the nullable @roots. A
 * failure changes nothing. */
gboolean lw_expression_stack_apply_file (LwDocument *document,
                                         const char *path,
                                         const char *const *roots,
                                         double weight,
                                         gboolean appends,
                                         LwNotes *notes,
                                         GError **error);

/* With a @library, each row that it has is read from it again; the others stay as they were. */
void lw_expression_stack_rebuild (LwDocument *document, const LwExpressionLibrary *library);
void lw_expression_stack_clear (LwDocument *document);

/* A row for the file at @path, as lw_expression_stack_apply_file() makes it. */
LwExpressionLayer *lw_expression_row_new (const LwExpressionFile *file,
                                          const char *path,
                                          const char *const *roots,
                                          double weight);

/* As lw_expression_stack_put() for each of @rows, with a note on whatever they replace. */
void lw_expression_stack_join (LwDocument *document, const GPtrArray *rows, LwNotes *notes);
