#pragma once

#include "bake/plan/lw-plan.h"
#include "render/lw-box.h"

#include <cairo.h>

/* One voice in a render, with its look loaded and its performance baked. */
typedef struct _LwActor LwActor;

/* For the active voice of @document. @start is the time in the document at which the export begins,
 * and @speaker gives the built-in face its colours. Unlike the stage, it fails if the look cannot
 * be shown. */
LwActor *lw_actor_new (const LwDocument *document,
                       double start,
                       guint speaker,
                       const LwPlanAssets *assets,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error);
void lw_actor_free (LwActor *self);

/* Whether it swaps drawings, and so comes back to the same few pictures. */
gboolean lw_actor_is_drawn (const LwActor *self);

/* Goes to @time of the export. Returns a number that is equal only where the picture is. */
gsize lw_actor_seek (LwActor *self, double time);

gboolean lw_actor_paint (LwActor *self, cairo_t *cr, LwBox room, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwActor, lw_actor_free)
