#pragma once

#include "model/lw-channel.h"

/* How far apart the lips of ARKit's curves are, in units of jawOpen. No one curve says so: lips can
 * be sealed over an open jaw. */

/* A tracker never reads quite 0. */
#define LW_SEALED_GAP 0.03

/* %NULL if @curves have no jawOpen. */
LwChannel *lw_lip_gap_measure (const GPtrArray *curves, LwGrid grid);

/* What @unit at 1 adds to the gap. */
double lw_lip_gap_get_share (LwArkit unit);

/* Whether @unit counts towards the gap. */
gboolean lw_lip_gap_has_unit (LwArkit unit);

/* The rising times, as doubles, at which the lips of @curves meet, part, or come nearest to
 * meeting. */
GArray *lw_lip_gap_find_closures (const GPtrArray *curves, LwGrid grid);
