#pragma once

#include "inspector/lw-group-card.h"

/* One tab's column of groups, which scrolls. */
#define LW_TYPE_INSPECTOR_TAB (lw_inspector_tab_get_type ())
G_DECLARE_FINAL_TYPE (LwInspectorTab, lw_inspector_tab, LW, INSPECTOR_TAB, GtkWidget)

/* @scroll, which must outlast it, is how far this tab is scrolled on every page. */
GtkWidget *lw_inspector_tab_new (LwTabId id, const LwCardSubject *subject, double *scroll);

/* Unfolds the groups called @id, and scrolls to them; or to the control of @option within them, if
 * that is not %NULL, which gets the focus. */
void lw_inspector_tab_reveal (LwInspectorTab *self, const char *id, const char *option);
