#pragma once

#include "render/lw-preview-bake.h"

/* Keeps a clip's bake in step with its document, on other threads. A long clip has what is in view
 * baked first, or what an edit of its cues has touched, and is completed in a lull.
 *
 * Property: "track", the lanes' LwTrack, which is notified after each bake.
 * Signal: "failed" (cause), if the document cannot be baked at all. */
#define LW_TYPE_BAKER (lw_baker_get_type ())
G_DECLARE_FINAL_TYPE (LwBaker, lw_baker, LW, BAKER, GObject)

/* Runs @bake, which it takes, as lw_task_start() does. It is the task's data. */
void lw_baker_start_task (GCancellable **slot,
                          gpointer owner,
                          LwPreviewBake *bake,
                          GAsyncReadyCallback on_done);

/* Takes @bake, which has run. */
LwBaker *lw_baker_new (LwPreviewBake *bake);

/* The same in place of all that went before. */
void lw_baker_adopt (LwBaker *self, LwPreviewBake *bake);

/* Bakes, unless the latest bake is of just these. */
void lw_baker_update (LwBaker *self, const LwDocument *document, const LwPlanAssets *assets);

/* For when a file that the recipe names has changed. */
void lw_baker_bake_again (LwBaker *self);
void lw_baker_stop (LwBaker *self);

/* The part of a long clip that is baked first. */
void lw_baker_set_focus (LwBaker *self, LwRange range);

/* The latest to finish, which may be a step behind the document. */
const LwPreviewBake *lw_baker_get_bake (LwBaker *self);
gboolean lw_baker_is_baking (LwBaker *self);

/* Whether the rest of a partial bake is under way. */
gboolean lw_baker_is_completing (LwBaker *self);
