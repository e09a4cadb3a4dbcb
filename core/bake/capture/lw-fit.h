#pragma once

#include "bake/mouth/lw-stepped.h"
#include "model/lw-rig.h"

/* Retargeting in reverse: the mix of visemes that comes closest to @channels, which are in @rig,
 * at each of their keys within @range. A real face is judged by @take, which has the same curves at
 * other times, or by @channels if that is %NULL. */
LwVisemeCurves lw_fit_visemes (const GPtrArray *channels,
                               const GPtrArray *take,
                               const LwRig *rig,
                               LwModel model,
                               LwRange range,
                               LwRate rate);
