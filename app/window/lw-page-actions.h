#pragma once

#include "page/lw-clip-page.h"

/* Gives a window the actions and keys of a clip's page, and forwards them to the one in view. */
#define LW_TYPE_PAGE_ACTIONS (lw_page_actions_get_type ())
G_DECLARE_FINAL_TYPE (LwPageActions, lw_page_actions, LW, PAGE_ACTIONS, GObject)

LwPageActions *lw_page_actions_new (GtkApplicationWindow *window);

/* With no @page, they are all disabled. */
void lw_page_actions_set_page (LwPageActions *self, LwClipPage *page);
