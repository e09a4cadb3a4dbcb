#pragma once

#include "bake/mouth/lw-shape-map.h"
#include "model/lw-document.h"

/* How cues are fitted to drawn animation. Zero switches a rule off. */
typedef struct
{
  LwGrid grid;       /* cues start on its frames, which "on twos" are every second one */
  double min_hold;   /* the seconds that a shape is shown at least */
  double fill_rests; /* rests shorter than this go to the cue before them */
} LwTiming;

/* The rate for cues that must count frames: the recipe's, the source's if it counted them too, or
 * else film's. */
LwRate lw_timing_get_drawing_rate (const LwDocument *document, const LwSettings *recipe);

/* What @recipe asks of the cues of @document. */
LwTiming lw_timing_from_recipe (const LwDocument *document, const LwSettings *recipe);

static inline gboolean
lw_timing_is_on (const LwTiming *self)
{
  return lw_rate_is_set (self->grid.rate) || self->min_hold > 0 || self->fill_rests > 0;
}

/* Where @voice will end: with a grid, on a frame. */
double lw_timing_get_end (const LwTiming *self, const LwVoice *voice);

/* Short cues give way to their neighbours, lip closures win, then F, V and rounded mouths, and no
 * cue that is as long as the hold, or as one frame, is lost. The classic model favours closures
 * alone, and only keeps the first cue on each frame.
 *
 * A locked cue that lies on the grid stays just as it is. One that does not yields only to
 * closures and to long cues. */
LwVoice *
lw_timing_apply (const LwTiming *self, const LwVoice *voice, const LwShapeMap *map, LwNotes *notes);

/* The same, and appends the cues that are lost to @dropped, an array of LwCue. */
LwVoice *lw_timing_apply_full (const LwTiming *self,
                               const LwVoice *voice,
                               const LwShapeMap *map,
                               GArray *dropped);
