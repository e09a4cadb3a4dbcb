#pragma once

#include <gtk/gtk.h>

/* A drop-down or a menu button hands the focus to a button within, and that is the one that a
 * screen reader names. */
static inline GtkWidget *
lw_control_get_focus_part (GtkWidget *control)
{
  return GTK_IS_DROP_DOWN (control) || GTK_IS_MENU_BUTTON (control)
           ? gtk_widget_get_first_child (control)
           : control;
}

static inline void
lw_control_set_name (GtkWidget *control, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (lw_control_get_focus_part (control)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

/* Otherwise a click on a tab hands the focus on to its page, where a field or a slider would take
 * the keys of playback. Call it once the pages are in. */
static inline void
lw_switcher_keep_focus (GtkWidget *switcher)
{
  for (GtkWidget *tab = gtk_widget_get_first_child (switcher); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    gtk_widget_set_focus_on_click (tab, TRUE);
}
