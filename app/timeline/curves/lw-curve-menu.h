#pragma once

#include <gio/gio.h>

/* Appends the commands for the chosen curves, in sections. */
void lw_curve_menu_fill (GMenu *menu);
