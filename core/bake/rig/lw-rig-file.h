#pragma once

#include "io/lw-output.h"
#include "model/lw-rig.h"

/* A user's own mapping: a table with the columns source, target and weight. A source is a viseme,
 * or one of ARKit's weights, for captures and gestures. An angle, or any other curve of the
 * document, may be one too: see LwCurveLink. */

/* A built-in rig by its id, or else the mapping file at that path. */
LwRig *lw_rig_load (const char *id_or_path, LwModel model, GError **error);
gboolean lw_rig_save (const LwRig *self, const char *path, GError **error);

/* Adds one row. On failure, @error holds the cause without its place. */
gboolean
lw_rig_add_row (LwRig *self, const char *source, const char *target, double weight, GError **error);

guint lw_rig_count_rows (const LwRig *self);

/* Such a mapping names no shapes, so it leaves the choice of the rig open. Takes %NULL too. */
gboolean lw_rig_maps_only_curves (const LwRig *self);

typedef void (*LwRigRowFunc) (const char *source, const char *target, double weight, gpointer data);

/* Walks the rows, viseme by viseme and then the links. */
void lw_rig_foreach_row (const LwRig *self, LwRigRowFunc func, gpointer data);
