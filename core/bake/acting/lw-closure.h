#pragma once

#include "bake/mouth/lw-stepped.h"

/* Curves that are 1 where the lips must stay shut, and 0 where they are free to part. Each is %NULL
 * if its source never says so. */

/* On P, B and M, and on F and V, where the lip meets the teeth. */
LwChannel *lw_closure_from_visemes (const LwVisemeCurves *visemes, LwGrid grid);

/* Seconds from the nearest parted lips, past which lips that are together are at rest. */
#define LW_CLOSURE_REACH 0.3

/* Wherever the lips of ARKit's @curves come together in speech. */
LwChannel *lw_closure_from_capture (const GPtrArray *curves, LwGrid grid);

/* Makes @closure shut wherever @other, which it takes, is shut too. Both are nullable. */
void lw_closure_add (LwChannel **closure, LwChannel *other, LwGrid grid);
