#pragma once

#include "bake/mouth/lw-shape-map.h"

/* How cues are fitted to drawn animation. Zero switches a rule off. */
typedef struct
{
  LwRate rate;       /* cues start on its frames */
  int step;          /* and only on every @step-th: 2 is "on twos" */
  double min_hold;   /* the seconds that a shape is shown at least */
  double fill_rests; /* rests shorter than this go to the cue before them */
} LwTiming;

/* Short cues give way to their neighbours, lip closures win, and no cue that is as long as the
 * hold, or as one frame, is lost. The classic model only keeps the first cue on each frame. */
LwVoice *
lw_timing_apply (const LwTiming *self, const LwVoice *voice, const LwShapeMap *map, LwNotes *notes);
