#pragma once

#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "model/lw-event.h"

/* Events as JSON, as they are in a track, in its variants and in a file of their own. */

/* Adds the events of @list, which may be absent, to @events. */
void lw_json_read_events (const LwJson *list, GPtrArray *events);
void lw_json_put_events (LwJsonWriter *json, const char *name, const GPtrArray *events);
