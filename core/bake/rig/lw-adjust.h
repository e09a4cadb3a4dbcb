#pragma once

#include "model/lw-notes.h"
#include "model/lw-settings.h"
#include "model/lw-track.h"

/* A gain and an offset for each shape, pattern or region that the recipe or its file names. */
typedef GTree LwAdjustments;

LwAdjustments *lw_adjustments_load (const LwSettings *recipe, GError **error);

/* Each of those shapes becomes clamp (gain × value + offset). For each of the two, a name
 * beats a pattern, and that a region. */
void lw_adjustments_apply (LwAdjustments *self, LwTrack *track, LwNotes *notes);

typedef enum
{
  LW_CLAMP_NONE,
  LW_CLAMP_WEIGHTS,
  LW_CLAMP_ALL,
} LwClamping;

/* Keeps those channels within 0 to 1, and notes the ones that it changed. */
void lw_clamp (GPtrArray *channels, LwClamping clamping, LwNotes *notes);
