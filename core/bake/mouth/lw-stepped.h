#pragma once

#include "bake/mouth/lw-shape-map.h"
#include "model/lw-channel.h"

/* Between cues and curves. */

/* One curve for each viseme, or %NULL for one that never shows. */
typedef struct
{
  LwChannel *of[LW_N_VISEMES];
} LwVisemeCurves;

void lw_viseme_curves_clear (LwVisemeCurves *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwVisemeCurves, lw_viseme_curves_clear)

/* Stepped curves that are 1 while their viseme shows, for the cues that touch @range. A shape with
 * no viseme shows as rest, and so does the time from the last cue until @duration. */
LwVisemeCurves
lw_stepped_from_voice (const LwVoice *voice, const LwShapeMap *map, LwRange range, double duration);

/* At each frame, the shape of @vocabulary with the highest weight wins. */
LwVoice *lw_stepped_to_voice (const LwVisemeCurves *curves,
                              LwVocabulary vocabulary,
                              LwModel model,
                              LwGrid grid,
                              double duration);
