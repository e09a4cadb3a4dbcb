#pragma once

#include "audio/lw-sound.h"

/* Like the loudness of @sound, and as long, but of what lies between two frequencies in hertz. */
float *lw_sound_measure_band (const LwSound *sound, double low, double high);
