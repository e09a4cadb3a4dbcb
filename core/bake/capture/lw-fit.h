#pragma once

#include <gio/gio.h>

#include "bake/mouth/lw-stepped.h"
#include "model/lw-rig.h"

/* Retargeting in reverse: the mix of visemes that comes closest to @channels, which are in @rig,
 * at each of their keys within @range. A real face is judged by all of its keys. Cancelling leaves
 * the rest at 0. */
LwVisemeCurves lw_fit_visemes (const GPtrArray *channels,
                               const LwRig *rig,
                               LwModel model,
                               LwRange range,
                               LwGrid grid,
                               GCancellable *cancellable);
