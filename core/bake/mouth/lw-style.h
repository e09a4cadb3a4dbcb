#pragma once

#include "bake/mouth/lw-viseme-frames.h"
#include "model/lw-settings.h"

/* How strongly each articulator's visemes are made. */
typedef struct
{
  double gains[LW_N_ARTICULATORS];
} LwStyle;

/* The recipe's named style, times its intensity and gains. */
LwStyle lw_style_from_recipe (const LwSettings *recipe);
gboolean lw_style_is_plain (const LwStyle *self);

/* Scales the visemes, keeps their sum within 1, and gives what is left to silence. */
void lw_style_apply (const LwStyle *self, LwVisemeFrames *frames);
