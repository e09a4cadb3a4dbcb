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
  gboolean are_sides_automatic; /* they follow the source and the file, not "swap-sides" */
  gboolean is_clamped_later;
} LwCleanUp;

gboolean lw_clean_up_init (LwCleanUp *self,
                           const LwDocument *document,
                           const LwSettings *recipe,
                           LwNotes *notes,
                           GError **error);
void lw_clean_up_clear (LwCleanUp *self);

/* A new array of @curves within @range, or whole if that is %NULL. */
GPtrArray *lw_clean_up_slice (const GPtrArray *curves, const LwRange *range);

/* Applies the neutral pose, gains, muting and mirroring to @channels, which stand one for one for
 * the take's @curves. A curve that none of them touches stays shared. */
void lw_clean_up_apply (const LwCleanUp *self,
                        const GPtrArray *curves,
                        GPtrArray *channels,
                        LwNotes *notes);

/* Returns the calibrated @channel as the curve @name must hold it, for taking off the neutral pose
 * to give it back. */
LwChannel *lw_clean_up_add_rest (const LwCleanUp *self, const char *name, const LwChannel *channel);

/* Whether the clean-up exchanges the sides of @document's sideways shifts. */
gboolean lw_clean_up_swaps_shifts (const LwDocument *document, const LwSettings *recipe);

/* Unless the recipe has the say, the bake has the shifts the right way round. This reverses them
 * in finished @channels if the file @wants_reversed, and notes when they end unlike the source's.
 */
void lw_clean_up_finish_shifts (const LwCleanUp *self,
                                GPtrArray *channels,
                                gboolean wants_reversed,
                                LwNotes *notes);
