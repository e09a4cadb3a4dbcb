#pragma once

#include "window/lw-window.h"

/* Carries out each line of standard input, which doors.py writes, and answers it with a line: the
 * CPU time, the longest hold, and the cause of any failure. */
void measure_survey (LwWindow *window);
