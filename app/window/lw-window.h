#pragma once

#include "page/lw-clip-page.h"
#include "window/lw-save-guard.h"

/* The studio: its chrome, its player, and a page for each clip that has been in view. docs/using.md
 * lists its actions. */
#define LW_TYPE_WINDOW (lw_window_get_type ())
G_DECLARE_FINAL_TYPE (LwWindow, lw_window, LW, WINDOW, AdwApplicationWindow)

/* Shows plain @text for a moment, with a button to the notes if @has_notes. */
void lw_window_toast (LwWindow *self, const char *text, gboolean has_notes);

LwWorkspace *lw_window_get_workspace (LwWindow *self);
LwPlayer *lw_window_get_player (LwWindow *self);
LwSaveGuard *lw_window_get_guard (LwWindow *self);

/* The active clip's, or %NULL. */
LwClipPage *lw_window_get_page (LwWindow *self);

/* A file beside which choosers start, or %NULL. */
const char *lw_window_get_nearby_file (LwWindow *self);

/* A part of lw-menus.ui, by its id. */
GMenu *lw_window_get_menu (LwWindow *self, const char *id);
