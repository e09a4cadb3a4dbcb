#pragma once

#include "bake/plan/lw-plan.h"

/* The one way from a plan to animation, for the lanes, the face and the writers alike. It opens no
 * file, and the track is in the document's own time. That need only be right within @range, unless
 * it is %NULL. It fails only if it is cancelled, or if a file cannot name a cue's shape. */
LwTrack *lw_bake (const LwPlan *plan,
                  const LwRange *range,
                  LwNotes *notes,
                  GCancellable *cancellable,
                  GError **error);

/* The same for all of the clip, then cut by the plan's map. */
LwTrack *
lw_bake_and_cut (const LwPlan *plan, LwNotes *notes, GCancellable *cancellable, GError **error);
