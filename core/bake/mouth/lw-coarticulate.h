#pragma once

#include "bake/mouth/lw-segments.h"
#include "bake/mouth/lw-viseme-frames.h"

/* Fills @frames by Cohen and Massaro's dominance blend of @segments. In the natural model the
 * mouth also comes to rest in each pause. */
void lw_coarticulate (LwVisemeFrames *frames, const GArray *segments, LwModel model);

/* Eases the mouth to rest, which it reaches at @time. */
void lw_settle_by (LwVisemeFrames *frames, double time);

/* Makes the lips meet in the middle of every PP and FF, whatever came before. */
void lw_seal_closures (LwVisemeFrames *frames, const GArray *segments, LwModel model);
