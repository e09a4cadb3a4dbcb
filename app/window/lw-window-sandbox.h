#pragma once

#include "window/lw-window.h"

/* From now on, asks for the sound of each new document if the sandbox may be hiding it. */
void _lw_window_init_sandbox (LwWindow *self);
