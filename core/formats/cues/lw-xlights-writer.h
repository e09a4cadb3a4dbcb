#pragma once

#include "formats/lw-format.h"

extern const LwOption lw_xlights_write_options[];

gboolean lw_xlights_write (LwWriting *writing, GError **error);
