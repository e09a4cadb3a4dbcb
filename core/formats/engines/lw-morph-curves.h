#pragma once

#include "formats/lw-format.h"

/* What a track does to each morph of the plan's character. */

typedef struct
{
  guint mesh;
  guint morph;
  LwChannel *weights;
} LwMorphCurve;

/* An array of LwMorphCurve for the morphs that are driven, in the character's order. Of the meshes
 * that have the same number in @groups, one speaks for all. Notes and fails as lw_writing_match()
 * does. */
GArray *lw_morph_curves_new (const LwWriting *writing, const guint *groups, GError **error);
