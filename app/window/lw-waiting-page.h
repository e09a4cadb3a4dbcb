#pragma once

#include <adwaita.h>

/* What stands in for the page of a line that has no clip yet. It is divided as a page is, so the
 * list of lines stays where it was. */
#define LW_TYPE_WAITING_PAGE (lw_waiting_page_get_type ())
G_DECLARE_FINAL_TYPE (LwWaitingPage, lw_waiting_page, LW, WAITING_PAGE, AdwBin)

/* Nullable. */
void lw_waiting_page_set_sidebar (LwWaitingPage *self, GtkWidget *sidebar);
