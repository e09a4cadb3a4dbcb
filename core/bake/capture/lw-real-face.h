#pragma once

#include "model/lw-channel.h"
#include "model/lw-viseme.h"

/* Reads visemes off a captured face, which moves less and otherwise than a rig's presets do. */
typedef struct _LwRealFace LwRealFace;

/* @channels are ARKit's. They are measured at the keys of @clock, which spans the whole take. */
LwRealFace *lw_real_face_new (const GPtrArray *channels, const LwChannel *clock);
void lw_real_face_free (LwRealFace *self);

/* Fills in a weight for each viseme. They sum to 1. */
void lw_real_face_read (const LwRealFace *self, double time, double *weights);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRealFace, lw_real_face_free)
