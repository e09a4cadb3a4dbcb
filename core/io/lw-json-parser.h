#pragma once

#include "io/lw-input.h"

/* Parses the text after checking the limits. Several values in a row become one array. Returns
 * %NULL after recording an error. */
JsonNode *lw_json_parse (LwInput *input);
