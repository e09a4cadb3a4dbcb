#pragma once

#include "model/lw-event.h"
#include "model/lw-voice.h"
#include "timeline/lw-lane.h"

/* A thin lane of timed text: a voice's words, or the events. */
#define LW_TYPE_LABEL_LANE (lw_label_lane_get_type ())
G_DECLARE_FINAL_TYPE (LwLabelLane, lw_label_lane, LW, LABEL_LANE, LwLane)

void lw_label_lane_set_words (LwLabelLane *self, const LwVoice *voice);
void lw_label_lane_set_events (LwLabelLane *self, const GPtrArray *events);
