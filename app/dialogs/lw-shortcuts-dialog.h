#pragma once

#include <adwaita.h>

/* Lists the keys of a menu bar's items, and then the keys and gestures that have no item. */
#define LW_TYPE_SHORTCUTS_DIALOG (lw_shortcuts_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwShortcutsDialog, lw_shortcuts_dialog, LW, SHORTCUTS_DIALOG, AdwWindow)

/* An item's keys are its "accel" attribute, or else those that @parent's application gives it. */
LwShortcutsDialog *lw_shortcuts_dialog_new (GtkWindow *parent, GMenuModel *menu_bar);
