#pragma once

#include "audio/lw-sound.h"

/* What the phone model hears. resources/speech/spectra.py does the same for its training. */

#define LW_N_MEL_BANDS 64

/* A log-mel spectrum for each of @n_frames hundredths of a second from the one numbered @first,
 * less each band's mean over the loud ones. Frames count from the recording's own start. The pitch
 * is shifted by @semitones. */
float *
lw_mel_spectrum_measure (const LwSound *sound, gint64 first, gsize n_frames, double semitones);
