#pragma once

#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "model/lw-cast.h"

/* The member "cast" of a project or an episode. Paths count from @folder, which has no links in it.
 */

/* Writes nothing for an empty cast. */
void lw_cast_put_json (LwJsonWriter *json, const GPtrArray *cast, const char *folder);

/* Returns %NULL if @parent has no cast. Errors and notes go to its input. */
GPtrArray *lw_cast_read_json (const LwJson *parent, const char *folder);
