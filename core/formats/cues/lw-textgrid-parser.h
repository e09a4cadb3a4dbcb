#pragma once

#include "formats/cues/lw-timed-labels.h"

typedef struct
{
  const char *name;
  GArray *intervals; /* of LwLabel, with text in the grid's chunk; empty in a tier of points */
  gboolean has_intervals;
  gboolean is_chosen; /* these two are for the caller to set */
  gboolean is_used;
} LwTier;

/* What a TextGrid file says, before any of it is taken for phones or words. */
typedef struct
{
  double duration;
  GArray *tiers; /* of LwTier */
  GStringChunk *strings;
} LwTextGrid;

LwSniff lw_textgrid_sniff (LwInput *input);

/* Returns %FALSE after recording an error in @input. Either way, @self must be cleared. */
gboolean lw_textgrid_parse (LwTextGrid *self, LwInput *input);
void lw_textgrid_clear (LwTextGrid *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwTextGrid, lw_textgrid_clear)
