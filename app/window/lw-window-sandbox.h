#pragma once

#include "window/lw-window.h"

/* From now on, asks for the sound of each new document if the sandbox may be hiding it. */
void _lw_window_init_sandbox (LwWindow *self);

/* If the sandbox may be hiding one of @paths, says so and returns %TRUE. */
gboolean _lw_window_refuse_hidden (LwWindow *self, char *const *paths);
