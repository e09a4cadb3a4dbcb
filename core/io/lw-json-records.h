#pragma once

#include "io/lw-json.h"

/* A service's events have no file format, so people save them as they please: as a list, one to a
 * line, one alone, or as a list inside an object of their own. A record is known by having one of
 * the %NULL-ended @names. */

/* The first record, for telling formats apart. Its node is %NULL if there is none. */
LwJson lw_json_peek_record (LwInput *input, const char *const *names);

/* The list of records, with a note if the file holds more than that. */
LwJson lw_json_read_records (LwInput *input, const char *const *names);
