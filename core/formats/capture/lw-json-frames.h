#pragma once

#include "formats/lw-format.h"

/* Reads any JSON that is a list of frames: Audio2Face's, Azure's, BEAT's and MediaPipe's. */

extern const LwOption lw_json_frames_read_options[];

gboolean lw_json_frames_read (LwReading *reading);
