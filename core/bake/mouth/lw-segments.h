#pragma once

#include "bake/mouth/lw-shape-map.h"

/* resources/motion/fit.py has the same constants. */
#define LW_BRIEF_SILENCE 0.27   /* the mouth does not rest in a shorter one */
#define LW_DIPHTHONG_SPLIT 0.55 /* the first vowel's share */

/* A stretch of speech in one viseme, as coarticulation sees it. */
typedef struct
{
  double start;
  double end;
  LwViseme viseme;
  gboolean is_vowel;
} LwSegment;

/* Returns an array of LwSegment that covers 0 to @duration. If @flows, a brief silence within
 * speech goes to the sound before it, and a diphthong becomes its two vowels. */
GArray *lw_segments_from_voice (const LwVoice *voice,
                                const LwShapeMap *map,
                                double duration,
                                gboolean flows);
