#pragma once

#include "model/lw-settings.h"
#include "model/lw-voice.h"
#include "timeline/lw-lane.h"

/* One voice: each cue is a coloured block with its name and a small mouth. */
#define LW_TYPE_CUE_LANE (lw_cue_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwCueLane, lw_cue_lane, LW, CUE_LANE, LwLane)

/* @recipe says which viseme each shape is. A voice that is not active is drawn faint. */
void lw_cue_lane_set_voice (LwCueLane *self,
                            const LwVoice *voice,
                            const LwSettings *recipe,
                            gboolean is_active);
