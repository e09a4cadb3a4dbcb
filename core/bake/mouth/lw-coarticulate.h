#pragma once

#include "bake/mouth/lw-segments.h"
#include "bake/mouth/lw-viseme-frames.h"

/* Fills @frames by Cohen and Massaro's dominance blend of @segments, as the classic model does. */
void lw_coarticulate (LwVisemeFrames *frames, const GArray *segments);

/* Makes the lips meet in the middle of every PP and FF, whatever came before. */
void lw_seal_closures (LwVisemeFrames *frames, const GArray *segments, LwModel model);
