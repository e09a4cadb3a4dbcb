#pragma once

#include <gio/gio.h>

/* Parts of a lane's context menu. @accel is only shown. */
void lw_edit_menu_add (GMenu *menu, const char *label, const char *action, const char *accel);

/* Appends a section of Cut, Copy, Paste and Delete. */
void lw_edit_menu_add_clipboard (GMenu *menu);

/* The whole menu for a lane of items. @heading is nullable. */
GMenuModel *lw_item_menu_new (const char *heading, const char *insert_label);
