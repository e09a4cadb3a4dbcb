#pragma once

#include "bake/lw-bake.h"

/* One bake of a document for the window, or for a render of what that shows. */
typedef struct
{
  LwDocument *document;
  LwSound *sound;         /* nullable */
  LwCharacter *character; /* nullable */
  gboolean is_partial;    /* only @range is baked */
  LwRange range;
  gboolean is_patch; /* and the rest is an earlier bake's, which the tracks hold until it has run */
  LwTrack *lanes;
  LwTrack *face;
  LwTrack *shown; /* the lanes, and the face's curve for each corrected shape that they lack */
  GPtrArray *made_events; /* of LwEvent: the lanes' that the recipe derives, reads or picks */
  GHashTable *problems;   /* from each option that the bake had to do without to the cause */
  LwNotes *notes;
} LwPreviewBake;

/* A %NULL @range is the whole clip. */
LwPreviewBake *
lw_preview_bake_new (const LwDocument *document, const LwPlanAssets *assets, const LwRange *range);

/* One of @range alone, to be laid over the tracks of @base, which cover the whole clip. */
LwPreviewBake *lw_preview_bake_new_patch (const LwDocument *document,
                                          const LwPlanAssets *assets,
                                          LwRange range,
                                          const LwPreviewBake *base);
void lw_preview_bake_free (LwPreviewBake *self);

/* Fills in the tracks and notes. A setting that cannot be used, as when its file has moved, is left
 * out of the bake but stays in the document. Any thread may call it. */
gboolean lw_preview_bake_run (LwPreviewBake *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwPreviewBake, lw_preview_bake_free)
