#pragma once

#include <gio/gio.h>

#define LW_SOUND_PEAK_BLOCK 256
#define LW_SOUND_LOUDNESS_RATE 100

typedef struct
{
  gint16 min;
  gint16 max;
} LwPeak;

/* A recording, mixed down to 16-bit mono at its own rate. Read-only. */
typedef struct
{
  char *path;
  int rate;
  gsize n_samples;
  gint16 *samples;
  LwPeak *peaks;   /* one for each LW_SOUND_PEAK_BLOCK samples */
  int loudest;     /* the largest magnitude of any sample */
  float *loudness; /* the RMS of each hundredth of a second, from 0 to 1 */
  gsize n_loudness;
} LwSound;

/* Takes over @samples. */
LwSound *lw_sound_new (const char *path, int rate, gint16 *samples, gsize n_samples);
LwSound *lw_sound_ref (const LwSound *self);
void lw_sound_unref (LwSound *self);

double lw_sound_get_duration (const LwSound *self);

/* The lowest and highest sample between two times; zeros outside the sound. */
LwPeak lw_sound_get_peak (const LwSound *self, double start, double end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSound, lw_sound_unref)
