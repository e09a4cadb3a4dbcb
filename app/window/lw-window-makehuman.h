#pragma once

#include "window/lw-window.h"

/* Adds "build-character", which ends by activating "set-character". */
void lw_window_add_makehuman_action (LwWindow *self);
