#include "expressions/lw-expression-controls.h"

/* The wheel is for scrolling the page, which has sliders all over it. */
static void
ignore_wheel (GtkWidget *slider)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

GtkRange *
lw_weight_slider_new (GCallback func, gpointer data)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);

  g_object_set (slider, "draw-value", TRUE, "value-pos", GTK_POS_RIGHT, "hexpand", TRUE, NULL);
  g_signal_connect_swapped (slider, "value-changed", func, data);
  ignore_wheel (slider);

  return GTK_RANGE (slider);
}

void
lw_weight_slider_show (GtkRange *slider, double weight, gpointer data)
{
  double upper = weight > 1 ? gtk_adjustment_get_upper (gtk_range_get_adjustment (slider)) : 1;

  g_signal_handlers_block_matched (slider, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, data);
  gtk_adjustment_set_upper (gtk_range_get_adjustment (slider), MAX (upper, weight));
  gtk_range_set_value (slider, weight);
  g_signal_handlers_unblock_matched (slider, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, data);
}

void
lw_tools_add_button (GtkBox *tools, const char *label, const char *help, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", help, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (tools, button);
}
