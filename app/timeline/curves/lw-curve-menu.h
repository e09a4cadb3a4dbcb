#pragma once

#include <gio/gio.h>

/* Appends the commands for the chosen curves, in sections. */
void lw_curve_menu_fill (GMenu *menu);

/* A context menu with those, and with the commands on keys if there can be any. */
GMenuModel *lw_curve_menu_new (gboolean has_keys);
