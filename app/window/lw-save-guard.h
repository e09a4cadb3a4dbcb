#pragma once

#include <adwaita.h>

#include "workspace/lw-workspace.h"

/* Asks whatever must be asked so that no work is lost: where to save it, what to do about another
 * version on disk, and whether to save before leaving. It gives its window the actions "save",
 * "save-as" and "save-to". */
#define LW_TYPE_SAVE_GUARD (lw_save_guard_get_type ())
G_DECLARE_FINAL_TYPE (LwSaveGuard, lw_save_guard, LW, SAVE_GUARD, GObject)

/* It lives as long as @window. */
LwSaveGuard *lw_save_guard_attach (GtkApplicationWindow *window, LwWorkspace *workspace);

typedef void (*LwLeaveFunc) (GtkWindow *window, const char *const *arguments);

/* Each calls @func once the unsaved work, of the active clip or episode, or of all, is saved or
 * discarded; and not at all if the user cancels. @arguments is nullable. */
void lw_save_guard_leave_clip (LwSaveGuard *self, LwLeaveFunc func, const char *const *arguments);
void lw_save_guard_leave_all (LwSaveGuard *self, LwLeaveFunc func);
