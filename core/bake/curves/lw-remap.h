#pragma once

#include "model/lw-channel.h"
#include "model/lw-rig.h"

/* The index of the curve that a link's @source names, in any letter case, or -1. */
int lw_remap_find_source (const GPtrArray *curves, const char *source);

/* @curves, with each that is the source of one of @links replaced by its share of the target. All
 * are taken before any is given, so two links can exchange their curves. */
GPtrArray *lw_remap (const GPtrArray *curves, const LwCurveLink *links, guint n_links, LwGrid grid);
