#pragma once

#include "timeline/curves/lw-curve-selection.h"

/* Shared by the selection and its commands. */

/* Does what the Edit menu asks to the keys of the chosen curves. */
void _lw_curve_selection_run (LwCurveSelection *self, LwCommand command, int amount);
