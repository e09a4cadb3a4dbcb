#pragma once

#include "io/lw-json-writer.h"
#include "model/lw-expression.h"

/* An object of the units that are not 0, by name. */
void lw_cli_put_units (LwJsonWriter *json, const char *member, const LwUnitWeights *units);

/* Reads the FILE[:WEIGHT] of --expression, where FILE may also be an asset of the library, into
 * @rows. The files that it read go to @paths. */
gboolean
lw_cli_read_expression (const char *argument, GPtrArray *rows, GPtrArray *paths, GError **error);
