#pragma once

#include "audio/lw-sound.h"
#include "model/lw-document.h"
#include "render/lw-mouth-set.h"

/* Which drawing a voice shows when: on the very frames that switch data of it names them, though in
 * the document's own time. Read-only. */
typedef struct _LwExposures LwExposures;

/* For the active voice of @document, and @mouths that are not empty. Repair listens to the
 * nullable @sound. Any thread may call it. */
LwExposures *lw_exposures_new (const LwDocument *document,
                               const LwMouthSet *mouths,
                               const LwSound *sound,
                               GCancellable *cancellable);

/* The same in the time of an export: cropped, and lined up with the sound. */
LwExposures *lw_exposures_new_cut (const LwDocument *document,
                                   const LwMouthSet *mouths,
                                   const LwSound *sound,
                                   GCancellable *cancellable,
                                   GError **error);
void lw_exposures_free (LwExposures *self);

const LwMouthSet *lw_exposures_get_mouths (const LwExposures *self);

/* An unknown shape shows the rest. */
const LwDrawing *lw_exposures_find (const LwExposures *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwExposures, lw_exposures_free)
