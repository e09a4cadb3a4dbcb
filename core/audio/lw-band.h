#pragma once

#include "audio/lw-sound.h"

/* In hertz. */
typedef struct
{
  double low;
  double high;
} LwBand;

/* Sets each of @levels to an array like the loudness of the recording, and as long, but of what
 * lies in that band. Two take the processor no longer than one. */
void lw_sound_measure_bands (const LwSound *sound, const LwBand bands[2], float *levels[2]);
