#pragma once

#include "bake/mouth/lw-stepped.h"
#include "model/lw-rig.h"

/* The built-in rig whose names @channels mostly have, or %NULL. */
const LwRig *lw_rig_detect (const GPtrArray *channels, LwModel model);

/* The target of @rig that @channel is, or %NULL. */
const LwTarget *lw_rig_match_channel (const LwRig *rig, const LwChannel *channel);

/* Adds a curve of zeros for each shape of @rig that speech moves and @channels lack, so that a clip
 * that interrupts another leaves none of them stuck. */
void lw_key_unused_mouth_shapes (GPtrArray *channels, const LwRig *rig, double duration);

/* Returns the channels of the targets that @visemes move, each within 0 to 1. They are sorted by
 * name, except that the visemes themselves keep their order. */
GPtrArray *lw_retarget (const LwVisemeCurves *visemes, const LwRig *rig, LwGrid grid);
