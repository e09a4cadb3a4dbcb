#pragma once

#include "formats/lw-format.h"

/* The reader of the face in MikuMikuDance's motion file. */

extern const LwOption lw_vmd_read_options[];

LwSniff lw_vmd_sniff (LwInput *input);
gboolean lw_vmd_read (LwReading *reading);
