#pragma once

#include "window/lw-window-open.h"

/* The face of @cues against the sound at the null sink, and the delay of a scrub. */
void measure_sync (LwWindow *window, const char *cues);

/* How far the two move apart in ten minutes of playing. */
void measure_drift (LwWindow *window);
