#pragma once

#include "formats/capture/lw-frames.h"
#include "io/lw-json.h"

/* Adds a frame from a list that holds one number for each column. */
gboolean lw_frames_add_json_row (LwFrames *self, const LwJson *row, double time);

/* Sets a value of the last frame. */
gboolean lw_frames_set_json (LwFrames *self, guint column, const LwJson *value);
