#pragma once

#include "audio/lw-sound.h"
#include "bake/mouth/lw-shape-map.h"
#include "model/lw-document.h"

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

/* Stresses are the peaks of @sound's loudness, or with no sound those of the mouth's opening.
 * Pauses are @voice's rests, or with no voice the quiet stretches. Both may be %NULL. */
void lw_prosody_init (LwProsody *self,
                      const LwDocument *document,
                      const LwVoice *voice,
                      const LwShapeMap *map,
                      const LwSound *sound);
void lw_prosody_clear (LwProsody *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwProsody, lw_prosody_clear)
