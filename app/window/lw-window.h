#pragma once

#include "lines/lw-line-list.h"
#include "page/lw-clip-page.h"
#include "window/lw-save-guard.h"

/* The studio: its chrome, its player, and a page for each clip that has been in view. Its actions
 * are listed in docs/actions.md.
 *
 * Signal: "page-shown" (), when another page or none is in view. */
#define LW_TYPE_WINDOW (lw_window_get_type ())
G_DECLARE_FINAL_TYPE (LwWindow, lw_window, LW, WINDOW, AdwApplicationWindow)

/* Shows plain @text for a moment, with a button to the notes if @has_notes. The result is
 * borrowed. */
AdwToast *lw_window_toast (LwWindow *self, const char *text, gboolean has_notes);

LwWorkspace *lw_window_get_workspace (LwWindow *self);
LwPlayer *lw_window_get_player (LwWindow *self);
LwSaveGuard *lw_window_get_guard (LwWindow *self);

/* The active clip's, or %NULL. */
LwClipPage *lw_window_get_page (LwWindow *self);

/* The open episode's, or %NULL. */
LwLineList *lw_window_get_line_list (LwWindow *self);

/* The line whose page is in view, or %NULL. It may lag behind the episode's active line. */
LwOpenLine *lw_window_get_line (LwWindow *self);

/* Its target is whichever episode is open. */
GSignalGroup *lw_window_get_episode_signals (LwWindow *self);

/* A file beside which choosers start, or %NULL. */
const char *lw_window_get_nearby_file (LwWindow *self);

/* A part of lw-menus.ui, by its id. */
GMenu *lw_window_get_menu (LwWindow *self, const char *id);
