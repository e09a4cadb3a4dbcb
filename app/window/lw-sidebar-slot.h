#pragma once

#include <gtk/gtk.h>

/* Lays @sidebar over @overlay, and returns an empty widget to put among the overlay's content in
 * its stead: the sidebar is always just where that is. Moved from page to page itself, a list would
 * make all its rows again, and lose its focus and the click that caused the move. */
GtkWidget *lw_sidebar_slot_new (GtkOverlay *overlay, GtkWidget *sidebar);
