#pragma once

#include "formats/lw-format.h"

/* HTK counts in units of 100 ns. */
#define LW_TICKS_PER_SECOND 1e7

extern const LwOption lw_labels_read_options[];

LwSniff lw_labels_sniff (LwInput *input);
gboolean lw_labels_read (LwReading *reading);
