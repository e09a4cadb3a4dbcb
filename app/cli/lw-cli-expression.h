#pragma once

#include "io/lw-json-writer.h"
#include "model/lw-expression.h"

/* An object of the units that are not 0, by name. */
void lw_cli_put_units (LwJsonWriter *json, const char *member, const LwUnitWeights *units);
