#pragma once

#include "window/lw-window.h"

/* Adds the action "line-up", which proposes the sound's offset. */
void lw_window_add_sync_action (LwWindow *self);
