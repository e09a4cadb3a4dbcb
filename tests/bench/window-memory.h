#pragma once

#include "window-meter.h"

/* The peak memory of some minutes' work on a long @track, which is capture or cues. */
void measure_memory (LwWindow *window, const char *track, const char *sound, const char *character);
