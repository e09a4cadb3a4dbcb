#pragma once

#include "formats/capture/lw-table-reader.h"

/* Reads any table with a row for each value: a time, a curve's name and a number. */

LwSniff lw_long_sniff (LwInput *input);
gboolean lw_long_read (LwReading *reading);
