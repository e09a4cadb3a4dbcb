#pragma once

#include <gtk/gtk.h>

/* A button with the library's rarer commands, and an item to remove each folder that was added. */
GtkWidget *lw_library_menu_button_new (void);
