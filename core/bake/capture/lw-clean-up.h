#pragma once

#include "bake/curves/lw-channel-filter.h"
#include "model/lw-document.h"

/* What is done to captured curves before anything else. */
typedef struct
{
  const GPtrArray *neutral; /* the document's curves that have the face at rest; nullable */
  double neutral_time;
  double gains[LW_N_REGIONS + 1]; /* the last is for curves of no region */
  LwChannelFilter muted;          /* without items, none is */
  gboolean mirrors;
  gboolean swaps_shifts;
  gboolean is_clamped_later;
} LwCleanUp;

gboolean lw_clean_up_init (LwCleanUp *self,
                           const LwDocument *document,
                           const LwSettings *recipe,
                           LwNotes *notes,
                           GError **error);
void lw_clean_up_clear (LwCleanUp *self);

/* @curves within @range, or whole if that is %NULL, after the neutral pose, gains, muting and
 * mirroring. A curve that none of them touches is shared, not copied. */
GPtrArray *lw_clean_up_apply (const LwCleanUp *self,
                              const GPtrArray *curves,
                              const LwRange *range,
                              LwNotes *notes);

/* Whether @unit is one of the four that "swap-sides" exchanges. */
gboolean lw_is_sideways_shift (LwArkit unit);
