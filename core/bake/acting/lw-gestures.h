#pragma once

#include "bake/acting/lw-prosody.h"
#include "model/lw-settings.h"

/* Which layers of idle and emphatic motion there are. */
typedef struct
{
  guint32 seed;
  gboolean blinks;
  gboolean brows;
  gboolean nods;
  gboolean gaze;
  gboolean breath;
} LwGestures;

LwGestures lw_gestures_from_recipe (const LwSettings *recipe);

/* The layers under OpenFaceFX's names, from 0 until @duration on the clock of @prosody. Each has a
 * random stream of its own, so switching one off moves no other. They need only be right within
 * @range. */
GPtrArray *lw_gestures_make (const LwGestures *gestures,
                             const LwProsody *prosody,
                             double duration,
                             LwRange range);
