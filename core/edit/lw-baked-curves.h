#pragma once

#include "bake/plan/lw-plan.h"

/* The lanes show a bake in the rig that an export has, or else in ARKit's. A lane is editable if
 * the document has that curve and it feeds the lane; any other is baked. */
extern const LwWriterNeeds lw_lane_needs;

/* What the lanes of one document have in common. It borrows the document. */
typedef struct
{
  const LwDocument *document;
  const LwRig *rig; /* of the document's curves; nullable */
  const LwRig *lane_rig;
  gboolean replaces_mouth; /* with the cues, or with a retarget */
  gboolean maps_angles;    /* a mapping file has rows for them */
} LwLaneSources;

/* Whether the curve @name is an angle that goes through a mapping, which baking may have to keep.
 */
gboolean lw_lane_sources_is_mapped_angle (const LwLaneSources *self, const char *name);

LwLaneSources lw_lane_sources_get (const LwDocument *document, const LwRig *lane_rig);

/* What the document calls the curve of @lane: the same, or its partner if their sides are
 * exchanged. */
const char *lw_lane_sources_get_name (const LwLaneSources *self, const char *lane);

/* As lw_document_find_curve() for that name, but %NULL if the lane @name is baked. */
const LwChannel *lw_lane_sources_find (const LwLaneSources *self, const char *name);

/* Returns a document whose own curves are the lanes of @document, with the stages that made them
 * reset. Sampled curves are put on the clip's frames. Its voices stay, but no longer move the
 * mouth. @assets and @notes are nullable. */
LwDocument *lw_document_bake_curves (const LwDocument *document,
                                     const LwPlanAssets *assets,
                                     LwNotes *notes,
                                     GCancellable *cancellable,
                                     GError **error);
