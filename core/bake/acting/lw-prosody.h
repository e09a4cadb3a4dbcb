#pragma once

#include "audio/lw-sound.h"
#include "bake/mouth/lw-shape-map.h"

typedef struct
{
  double time;       /* first, so that stresses sort as doubles */
  double prominence; /* from 0 to 1 */
} LwStress;

/* Where speech leans and where it stops, for gestures and events to follow. */
typedef struct
{
  GArray *stresses; /* of LwStress, in order */
  GArray *pauses;   /* of LwRange, in order */
} LwProsody;

/* What there is to follow. */
typedef struct
{
  const LwSound *sound; /* nullable */
  const LwVoice *voice; /* nullable */
  const LwShapeMap *map;
  const GPtrArray *curves;
  LwRange span; /* of the clip, from where the sound begins */
} LwProsodySources;

/* Stresses are the peaks of the sound's loudness, or with no sound those of the mouth's opening.
 * Pauses are the voice's rests, or with no voice the quiet stretches. Their times count from the
 * start of the span. */
void lw_prosody_init (LwProsody *self, const LwProsodySources *sources);
void lw_prosody_clear (LwProsody *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwProsody, lw_prosody_clear)
