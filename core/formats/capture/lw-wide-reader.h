#pragma once

#include "formats/capture/lw-table-reader.h"

/* Reads any table with a column for each channel and a row for each frame. Live Link Face's is
 * one, with a count after the time and a short row wherever the face was lost. */

/* Whether a row is Live Link Face's header. */
gboolean lw_wide_is_livelink_header (const LwCsv *csv);

LwSniff lw_wide_sniff (LwInput *input);
gboolean lw_wide_read (LwReading *reading);
