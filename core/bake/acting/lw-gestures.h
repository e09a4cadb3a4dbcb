#pragma once

#include "bake/acting/lw-prosody.h"
#include "model/lw-settings.h"

/* Which layers of idle and emphatic motion there are. */
typedef struct
{
  gboolean is_classic;
  guint32 seed; /* the user's */
  guint32 line; /* see lw_line_seed(); the classic model plays every line alike */
  gboolean blinks;
  gboolean brows;
  gboolean nods;
  gboolean gaze;
  gboolean breath;
} LwGestures;

LwGestures lw_gestures_from_recipe (const LwSettings *recipe, guint32 line);

/* The layers under OpenFaceFX's names, from 0 until @duration on the clock of @prosody. Each has a
 * random stream of its own, so switching one off moves no other. In the natural model, a change
 * of @prosody moves only what is near it. They need only be right within @range. */
GPtrArray *lw_gestures_make (const LwGestures *gestures,
                             const LwProsody *prosody,
                             double duration,
                             LwRange range);
