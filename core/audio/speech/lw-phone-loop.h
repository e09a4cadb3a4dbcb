#pragma once

#include "audio/speech/lw-phone-model.h"

/* Recognition with no text: sets the phone and the certainty of @frames from their costs. */
void lw_phone_loop_decode (LwSpeechFrame *frames, gsize n_frames);
