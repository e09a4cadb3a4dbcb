#pragma once

#include "bake/mouth/lw-articulations.h"
#include "bake/mouth/lw-style.h"

/* The natural model's coarticulation. One set of timings gives both the visemes, for rigs that are
 * made of them, and the jaw's and lips' own motions, for ARKit's. */
typedef struct
{
  LwVisemeFrames *frames;
  GArray *articulations;
  float *motions[LW_N_MOTIONS]; /* on each frame */
  float *closure;               /* how far the lips are pressed together, */
  float *bite;                  /* and the lower lip to the teeth */
} LwNaturalMouth;

/* Blends the sounds into @frames and the motions. The lips are not sealed yet. */
void lw_natural_mouth_init (LwNaturalMouth *self,
                            LwVisemeFrames *frames,
                            const LwSpeechSources *sources,
                            const LwStyle *style);
void lw_natural_mouth_clear (LwNaturalMouth *self);

/* Eases the motions to rest, which they reach at @time. */
void lw_natural_mouth_settle_by (LwNaturalMouth *self, double time);

/* Eases the lips into each closure and out again. Each has a frame on which they meet, and all are
 * over at the time @end. */
void lw_natural_mouth_seal (LwNaturalMouth *self, double end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwNaturalMouth, lw_natural_mouth_clear)
