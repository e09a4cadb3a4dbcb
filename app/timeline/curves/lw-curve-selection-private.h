#pragma once

#include "timeline/curves/lw-curve-selection.h"

/* Shared by the selection and its commands. */

typedef struct
{
  GPtrArray *curves; /* of LwChannel; %NULL until something is copied */
  LwRange range;
} LwKeyClipboard;

/* Does what the Edit menu asks to the keys of the chosen curves. */
void _lw_curve_selection_run (LwCurveSelection *self,
                              LwKeyClipboard *clipboard,
                              LwCommand command,
                              int amount);
