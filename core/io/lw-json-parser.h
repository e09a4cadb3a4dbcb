#pragma once

#include "io/lw-input.h"
#include "io/lw-json-file.h"

/* Checks the syntax and the limits. Returns %NULL after recording an error. */
LwJsonFile *lw_json_parse (LwInput *input);
