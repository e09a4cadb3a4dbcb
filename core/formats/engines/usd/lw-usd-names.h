#pragma once

#include "formats/engines/lw-imported.h"

/* Puts “_” for whatever a USD identifier cannot hold, and before a leading digit. Only USD 24.03
 * and later take letters beyond ASCII. */
char *lw_usd_make_identifier (const char *name, gboolean is_ascii);

/* What converters to USD make of a character: identifiers, and paths from the top joint down. */
void lw_usd_import (LwImported *imported);
