#pragma once

#include "io/fbx/lw-fbx-file.h"
#include "model/lw-channel.h"
#include "model/lw-time.h"

/* How the curves of one take are read. */
typedef struct
{
  LwFbxFile *file;
  gint64 start; /* in ticks; it becomes 0, and what comes earlier is cut off */
  LwRate rate;  /* of the file's frames; may be unset */
} LwFbxTimeline;

/* The keys of an "AnimationCurve" as a channel called @name, with its values times @factor. Cubic
 * keys become lines, and so do steps unless it has nothing else and @may_step. Returns %NULL if
 * there are no keys, and after an error. */
LwChannel *lw_fbx_curve_read (const LwFbxTimeline *timeline,
                              const LwFbxObject *curve,
                              const char *name,
                              double factor,
                              gboolean may_step);
