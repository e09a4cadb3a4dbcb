#pragma once

#include "audio/lw-sound.h"
#include "model/lw-document.h"
#include "model/lw-notes.h"
#include "model/lw-rig.h"

/* The lanes show a bake in the recipe's rig, or else ARKit's. A lane is editable if the document
 * has that curve and it feeds the lane; any other is baked. */

/* What the lanes of one document have in common. It borrows the document. */
typedef struct
{
  const LwDocument *document;
  const LwRig *rig;        /* of the document's curves; nullable */
  gboolean replaces_mouth; /* with the cues, or with a retarget */
} LwLaneSources;

LwLaneSources lw_lane_sources_get (const LwDocument *document);

/* As lw_document_find_curve(), but %NULL if the lane @name is baked. */
const LwChannel *lw_lane_sources_find (const LwLaneSources *self, const char *name);

/* Returns a document whose own curves are the lanes of @document, with the stages that made them
 * reset. Sampled curves are put on the clip's frames. Its voices stay, but no longer move the
 * mouth. @sound and @notes are nullable. */
LwDocument *lw_document_bake_curves (const LwDocument *document,
                                     const LwSound *sound,
                                     LwNotes *notes,
                                     GError **error);
