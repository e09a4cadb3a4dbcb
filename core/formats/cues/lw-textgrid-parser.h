#pragma once

#include "formats/lw-format.h"

typedef struct
{
  double start;
  double end;
  const char *text; /* in the grid's chunk */
  guint line;
} LwInterval;

typedef struct
{
  const char *name;
  GArray *intervals; /* of LwInterval; empty in a tier of points */
  gboolean has_intervals;
  gboolean is_used; /* for the caller to set */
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
