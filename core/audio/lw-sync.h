#pragma once

#include "audio/lw-sound.h"

#define LW_SYNC_RATE LW_SOUND_LOUDNESS_RATE

typedef enum
{
  LW_SYNC_STRONG,
  LW_SYNC_LIKELY,
  LW_SYNC_WEAK,

  /* With these there is nothing to compare, and the offset and the confidence are 0. */
  LW_SYNC_TOO_SHORT,
  LW_SYNC_STILL_MOUTH,
  LW_SYNC_FLAT_SOUND,
} LwSyncVerdict;

typedef struct
{
  LwSyncVerdict verdict;
  double offset;     /* the seconds to add to the mouth's times, to get the recording's */
  double confidence; /* from 0 to 1, that the two belong together, and at this offset */
} LwSync;

typedef enum
{
  LW_MOUTH_OPENING,  /* how far the lips are apart */
  LW_MOUTH_JAW,      /* how far the teeth are */
  LW_MOUTH_SPREAD,   /* how far the lips bare the teeth */
  LW_MOUTH_ACTIVITY, /* how much all its shapes have changed since the frame before */
  LW_N_MOUTH_MEASURES,
} LwMouthMeasure;

/* What a mouth does, in LW_SYNC_RATE frames a second. */
typedef struct
{
  gsize n_frames;
  float *of[LW_N_MOUTH_MEASURES];
} LwMouthMotion;

/* All zeros. */
void lw_mouth_motion_init (LwMouthMotion *self, gsize n_frames);
void lw_mouth_motion_clear (LwMouthMotion *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwMouthMotion, lw_mouth_motion_clear)

/* Finds where @mouth best follows the recording of @sound, of all the places at which they overlap.
 */
LwSync lw_sync_find (const LwMouthMotion *mouth, const LwSound *sound);

static inline gboolean
lw_sync_has_offset (const LwSync *self)
{
  return self->verdict <= LW_SYNC_WEAK;
}

/* The verdict, in a sentence or two for the user. */
const char *lw_sync_describe (const LwSync *self);
