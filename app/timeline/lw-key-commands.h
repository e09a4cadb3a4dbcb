#pragma once

#include "timeline/lw-curve-selection.h"

/* What the Edit menu and the pointer do to the keys of the chosen curves. */

typedef struct
{
  GPtrArray *curves; /* of LwChannel; %NULL until something is copied */
  LwRange range;
} LwKeyClipboard;

void
lw_keys_run (LwCurveSelection *selection, LwKeyClipboard *clipboard, LwCommand command, int amount);

/* Adds a key to each chosen curve, and selects it. @value is as %LW_CURVE_ADD takes it. */
void lw_keys_add (LwCurveSelection *selection, double time, double value);

/* Where a move starts from. */
typedef struct
{
  LwDocument *document;
  LwChannel *curve; /* the one whose values move too */
  LwRange keys;
} LwKeyMove;

/* Moves the chosen curves' keys later by @shift, and those of the move's own up by @amount, as part
 * of @gesture. Returns whether that differs from the start, and selects them. */
gboolean lw_keys_move (LwCurveSelection *selection,
                       const LwKeyMove *move,
                       double shift,
                       double amount,
                       const char *gesture);
