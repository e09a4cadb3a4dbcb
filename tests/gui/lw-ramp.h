#pragma once

#include "audio/lw-sound.h"

/* A sound in which every sample is different and none is 0, so each says where it came from. */
#define LW_RAMP_RATE 48000
#define LW_RAMP_LENGTH 60000
#define LW_RAMP_SECONDS ((double) LW_RAMP_LENGTH / LW_RAMP_RATE)

static inline gint16
lw_ramp_get_sample (int index)
{
  int centred = index - LW_RAMP_LENGTH / 2;

  return centred < 0 ? centred : centred + 1;
}

static inline int
lw_ramp_get_index (gint16 sample)
{
  return (sample < 0 ? sample : sample - 1) + LW_RAMP_LENGTH / 2;
}

LwSound *lw_ramp_new (void);

/* As a WAV file. */
void lw_ramp_save (const char *path);
