#pragma once

#include "bake/acting/lw-prosody.h"
#include "model/lw-track.h"

/* A time may have been typed as it is shown, to the millisecond. */
#define LW_EVENT_LEEWAY 0.001

/* Gives @track the document's events, and those that the recipe derives from @prosody, reads from
 * a file or places. Each group of variants adds its pick for the line, unless @keeps_variants and
 * the recipe names no line. */
gboolean lw_events_gather (LwTrack *track,
                           const LwDocument *document,
                           const LwProsody *prosody,
                           gboolean keeps_variants,
                           GError **error);
