#pragma once

#include <gio/gio.h>

#include "audio/lw-sample-store.h"
#include "model/lw-notes.h"

#define LW_SOUND_PEAK_BLOCK 256
#define LW_SOUND_LOUDNESS_RATE 100

typedef struct
{
  gint16 min;
  gint16 max;
} LwPeak;

/* A recording, mixed down to 16-bit mono at its own rate. Read-only.
 *
 * The arrays count from the recording's own start. The functions count from the clip's, which is
 * @lead samples earlier. */
typedef struct LwSound
{
  char *path;
  int rate;
  gsize n_samples;
  LwSampleStore *store;
  const gint16 *samples; /* for playing; they may be on disk, so analysis uses lw_sound_read() */
  LwPeak *peaks;         /* one for each LW_SOUND_PEAK_BLOCK samples */
  int loudest;           /* the largest magnitude of any sample */
  float *loudness;       /* the RMS of each hundredth of a second, from 0 to 1 */
  gsize n_loudness;
  LwNotes *notes;        /* what decoding chose or repaired */
  gint64 lead;           /* negative if the clip begins within the recording */
  struct LwSound *owner; /* of the path and the arrays, if they are another's */
} LwSound;

/* Takes over @samples. */
LwSound *lw_sound_new (const char *path, int rate, gint16 *samples, gsize n_samples);

/* Takes over @store, which is finished. */
LwSound *lw_sound_new_from_store (const char *path, int rate, LwSampleStore *store);

/* The recording of @self, shared, beginning at the time @offset of the clip. If it does so already,
 * this is another reference to @self. */
LwSound *lw_sound_new_at (const LwSound *self, double offset);

/* The same, but with its loudness counted from the clip's start too, which takes a copy. */
LwSound *lw_sound_new_with_loudness_at (const LwSound *self, double offset);
LwSound *lw_sound_ref (const LwSound *self);
void lw_sound_unref (LwSound *self);

/* The seconds that the recording lasts, wherever it lies. */
double lw_sound_get_length (const LwSound *self);

/* The seconds from the clip's start to the recording's end. */
double lw_sound_get_duration (const LwSound *self);

/* Copies @count samples from the recording's @first, with silence outside it. */
void lw_sound_read (const LwSound *self, gint64 first, gsize count, gint16 *samples);

/* Keeps the samples between two times ready for playing, in place of any others. */
void lw_sound_keep_ready (const LwSound *self, double start, double end);

/* The lowest and highest sample between two times; zeros outside the sound. A long span is widened
 * to whole blocks. */
LwPeak lw_sound_get_peak (const LwSound *self, double start, double end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSound, lw_sound_unref)
