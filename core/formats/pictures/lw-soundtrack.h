#pragma once

#include "audio/lw-sound.h"

/* The sound under a render's frames. */
typedef struct
{
  GBytes *samples; /* 16-bit, little-endian and interleaved */
  int rate;
  int n_channels;
} LwSoundtrack;

/* Takes @seconds from the time @start in the recording, with silence where that has run out. A
 * stereo one is read again, and stays so; any other is the mix that @sound holds. */
LwSoundtrack
lw_soundtrack_cut (const LwSound *sound, double start, double seconds, GCancellable *cancellable);
void lw_soundtrack_clear (LwSoundtrack *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwSoundtrack, lw_soundtrack_clear)
