#pragma once

#include <gtk/gtk.h>

#include "model/lw-history.h"

/* The menus of lw-menus.ui, with the parts that are made from tables. */
GtkBuilder *lw_menus_new (void);
GMenu *lw_menus_get (GtkBuilder *menus, const char *id);

/* Names the steps of the nullable @history in Undo and Redo. */
void lw_menus_show_history (GtkBuilder *menus, const LwHistory *history);
