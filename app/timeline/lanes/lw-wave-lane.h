#pragma once

#include "audio/lw-sound.h"
#include "timeline/lanes/lw-lane.h"

/* The sound's waveform, with a grip that drags its offset; or else an offer to find the sound. */
#define LW_TYPE_WAVE_LANE (lw_wave_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwWaveLane, lw_wave_lane, LW, WAVE_LANE, LwLane)

void lw_wave_lane_set_sound (LwWaveLane *self, const LwSound *sound);

/* Whether the sound of @document, which is nullable, has anything to move against. One that is open
 * alone has not, unless it was moved before. */
gboolean lw_wave_lane_offers_offset (const LwDocument *document);
