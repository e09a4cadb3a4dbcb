#pragma once

#include "io/lw-input.h"

/* Opens a file of plain text, of at most @max_bytes. Its text is valid UTF-8, with no NUL. */
LwInput *
lw_text_file_open (const char *path, const char *encoding, goffset max_bytes, GError **error);
