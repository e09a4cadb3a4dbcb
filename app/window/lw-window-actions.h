#pragma once

#include "window/lw-window.h"

/* The actions that need no clip. */

void lw_window_add_data_root_actions (LwWindow *window);
void lw_window_add_draft_actions (LwWindow *window);
void lw_window_add_export_all_actions (LwWindow *window);
void lw_window_add_file_actions (LwWindow *window);
void lw_window_add_line_actions (LwWindow *window);
void lw_window_add_character_actions (LwWindow *window);

/* Also has the window follow the preferences, and remember its size. */
void lw_window_add_preference_actions (LwWindow *window);
