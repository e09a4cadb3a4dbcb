#pragma once

#include "window-meter.h"

/* @sheet has many lines, which all say the same. */
void measure_sheet (LwWindow *window, const char *sheet);
void measure_episode (LwWindow *window, const char *sheet);
