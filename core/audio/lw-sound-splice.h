#pragma once

#include <gio/gio.h>

#include "model/lw-time.h"

/* One sound with a range of another in it. */
typedef struct
{
  const char *path; /* %NULL stands for silence */
  const char *other_path;
  LwRange range; /* in the first's time */
  double shift;  /* by which the other's times are made later */
} LwSoundSplice;

/* Writes it as a WAV with the rate, channels and depth of the first sound, whose samples outside
 * the range stay as they are. The file is @stem.wav, or else the first of @stem-2.wav and so on
 * that does not exist. Returns its path, or %NULL with nothing written. */
char *lw_sound_splice_write (const LwSoundSplice *self,
                             const char *stem,
                             GCancellable *cancellable,
                             GError **error);
