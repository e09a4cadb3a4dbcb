#pragma once

#include "face/lw-expression-library.h"
#include "model/lw-document.h"

/* Puts the expression that @text names, such as "happy", "Happy 50%" or "happy:0.5", on the stack
 * of
 * @document, in place of the one that an earlier call put there. The same text as then changes
 * nothing, so that the user's edits stay. All but @document are nullable; without a @library, the
 * usual one is read. */
void lw_line_set_expression (LwDocument *document,
                             const char *text,
                             const LwExpressionLibrary *library,
                             LwNotes *notes);

LwExpressionLibrary *lw_line_load_usual_library (void);
