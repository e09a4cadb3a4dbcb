#pragma once

#include "bake/mouth/lw-shape-map.h"

/* How cues are fitted to drawn animation. Zero switches a rule off. */
typedef struct
{
  LwGrid grid;       /* cues start on its frames, which "on twos" are every second one */
  double min_hold;   /* the seconds that a shape is shown at least */
  double fill_rests; /* rests shorter than this go to the cue before them */
} LwTiming;

/* Where @voice will end: with a grid, on a frame. */
double lw_timing_get_end (const LwTiming *self, const LwVoice *voice);

/* Short cues give way to their neighbours, lip closures win, then F, V and rounded mouths, and no
 * cue that is as long as the hold, or as one frame, is lost. The classic model favours closures
 * alone, and only keeps the first cue on each frame. */
LwVoice *
lw_timing_apply (const LwTiming *self, const LwVoice *voice, const LwShapeMap *map, LwNotes *notes);
