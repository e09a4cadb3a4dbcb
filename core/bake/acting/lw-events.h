#pragma once

#include "bake/acting/lw-prosody.h"
#include "model/lw-document.h"

/* A time may have been typed as it is shown, to the millisecond. */
#define LW_EVENT_LEEWAY 0.001

/* Each of these appends to @events. */

/* A beat on each stress and a marker in each pause, @start seconds later than @prosody has them. */
void lw_events_add_beats (GPtrArray *events, const LwProsody *prosody, double start);

/* Those of a nullable @list of SECONDS=NAME, which must lie within @duration. */
gboolean
lw_events_add_placed (GPtrArray *events, const char *list, double duration, GError **error);

/* The pick for @line from each of the document's groups of variants. A %NULL @line is their own. */
gboolean lw_events_add_variants (GPtrArray *events,
                                 const LwDocument *document,
                                 const char *line,
                                 GError **error);

/* A list of events, or an object with "events" and "variants", as a track has them. */
gboolean
lw_events_add_from_file (GPtrArray *events, const char *path, const char *line, GError **error);
