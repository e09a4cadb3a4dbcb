#pragma once

#include "window/lw-window.h"

/* Each gives @window some of the actions on expressions. */
void lw_stack_actions_init (LwWindow *window);
void lw_composer_actions_init (LwWindow *window);
void lw_clip_actions_init (LwWindow *window);
void lw_data_root_actions_init (LwWindow *window);
