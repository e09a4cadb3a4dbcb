#pragma once

#include "audio/lw-sound.h"
#include "bake/mouth/lw-shape-map.h"

/* What each sound of a voice asks of the natural mouth. */

/* The motions that go their own ways. */
typedef enum
{
  LW_MOTION_JAW,
  LW_MOTION_PARTING, /* of the lips, from the teeth */
  LW_MOTION_ROUNDING,
  LW_MOTION_SPREAD,
  LW_N_MOTIONS,
} LwMotion;

typedef struct
{
  float target;    /* a weight of ARKit's */
  float dominance; /* how firmly it is held against the neighbours' */
} LwAim;

typedef struct
{
  LwRange range;
  LwViseme viseme;
  float amount; /* of the viseme; the rest is silence */
  LwAim aims[LW_N_MOTIONS];
} LwArticulation;

typedef struct
{
  const LwVoice *voice;
  const LwShapeMap *map;
  const LwSound *sound; /* nullable */
  double sound_start;   /* the time of its first loudness */
} LwSpeechSources;

/* Returns an array of LwArticulation that covers @range with no gaps. Each is the same whatever the
 * range. A diphthong is two, M and then B is one, and a pause ends in a breath. */
GArray *lw_articulations_new (const LwSpeechSources *sources, LwRange range);
