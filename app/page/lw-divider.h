#pragma once

#include <gtk/gtk.h>

/* Keeps the divider of @paned where the user put it, in the preference @key, which must be static.
 * It gives way to a bar or a lane that needs the room, and then goes back. */
void lw_divider_remember (GtkPaned *paned, const char *key);
