#pragma once

#include "audio/lw-sound.h"
#include "playback/lw-playback-range.h"

/* Slow playing at the sound's own pitch, by waveform-similarity overlap-add (WSOLA): short pieces
 * are played at full speed, each fading into the next, which is taken from where playing has
 * got to and shifted until the two waves are in step. All zero is the initial state. */
typedef struct
{
  gboolean started;
  double hop_start; /* the elapsed time at which the present cross-fade began */
  gint64 leaving;   /* where the piece that fades out was then */
  gint64 entering;  /* and the one that fades in */
} LwWsola;

/* The sample to play at @elapsed, which must rise from call to call. Real-time safe. */
double
lw_wsola_read (LwWsola *self, const LwSound *sound, const LwPlaybackRange *range, double elapsed);
