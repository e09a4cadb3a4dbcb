#pragma once

#include "audio/lw-sound.h"
#include "model/lw-voice.h"

/* A voice in CMU phones that opens its mouth as far as @sound is loud. It lasts as long as the
 * sound, and rests outside @range, which may be %NULL for all of it. */
LwVoice *lw_loudness_cues_new (const LwSound *sound, const LwRange *range);
