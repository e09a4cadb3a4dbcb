#include "expressions/lw-expression-controls.h"

#include "model/lw-i18n.h"

static const LwOption weight_option = { "weight", N_ ("Weight"),     NULL, LW_OPTION_NUMBER, "0", 0,
                                        1,        .slider = { 0, 1 } };

LwOptionControl *
lw_weight_control_new (GCallback func, gpointer data)
{
  LwOptionControl *control = lw_option_control_new (&weight_option, FALSE);

  g_signal_connect_swapped (control, "changed", func, data);
  return control;
}

double
lw_weight_control_get (LwOptionControl *control)
{
  const char *value = lw_option_control_get_value (control);

  return value != NULL ? g_ascii_strtod (value, NULL) : 0;
}

void
lw_weight_control_show (LwOptionControl *control, double weight)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  lw_option_control_set_value (
    control, weight != 0 ? g_ascii_formatd (text, sizeof text, "%.6g", weight) : NULL);
}

GtkBox *
lw_box_add_tools (GtkBox *column)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  gtk_box_append (column, tools);
  return GTK_BOX (tools);
}

void
lw_tools_add_button (GtkBox *tools, const char *label, const char *help, const char *action)
{
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", help, "hexpand", TRUE, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_END);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (tools, button);
}
