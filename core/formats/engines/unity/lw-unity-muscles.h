#pragma once

#include "formats/engines/lw-engine-clip.h"

/* A Humanoid rig is posed by muscles, each of which runs from -1 to 1 over its usual range. */

typedef struct
{
  guint attribute;   /* in a binding */
  LwChannel *values; /* under the muscle's name */
} LwUnityMuscle;

/* Appends to an array of LwUnityMuscle what turns @bone as @turning does. */
void lw_unity_muscles_add (GArray *self, LwBone bone, const LwEngineBone *turning);
GArray *lw_unity_muscles_new (void);
