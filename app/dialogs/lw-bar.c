#include "dialogs/lw-bar.h"

static GtkWidget *
get_row (GtkWidget *bar)
{
  return g_object_get_data (G_OBJECT (bar), "lw-row");
}

GtkWidget *
lw_bar_new (GtkMessageType type, const char *text)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_INFO_BAR, "message-type", type, NULL);
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-start", 6, NULL);

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_info_bar_add_child (GTK_INFO_BAR (bar), GTK_WIDGET (row));
  g_object_set_data (G_OBJECT (bar), "lw-row", row);

  return bar;
}

void
lw_bar_set_text (GtkWidget *bar, const char *text)
{
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (get_row (bar))), text);
}

void
lw_bar_add_button (GtkWidget *bar, const char *label, const char *action, const char *target)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  if (target != NULL)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (GTK_BOX (get_row (bar)), button);
}
