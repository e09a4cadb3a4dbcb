#include "dialogs/lw-question.h"

#include "dialogs/lw-option-control.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

typedef struct
{
  AdwMessageDialog *dialog;
  GtkWidget *owner; /* the dialog ends with it */
  LwSettings *settings;
  GPtrArray *controls;
  LwAnsweredFunc func;
} Question;

static void
question_free (gpointer data)
{
  Question *self = data;

  lw_settings_free (self->settings);
  g_ptr_array_unref (self->controls);
  g_free (self);
}

static void
check (Question *self)
{
  gboolean is_complete = TRUE;

  for (guint i = 0; i < self->controls->len; i++)
    {
      LwOptionControl *control = self->controls->pdata[i];
      const LwOption *option = lw_option_control_get_option (control);

      is_complete &= lw_option_control_is_valid (control)
                     && (lw_option_control_get_value (control) != NULL || option->initial != NULL
                         || !lw_settings_is_set (self->settings, option->name));
    }

  adw_message_dialog_set_response_enabled (self->dialog, "accept", is_complete);
}

static void
on_response (Question *self, const char *response)
{
  if (!g_str_equal (response, "accept"))
    return;

  for (guint i = 0; i < self->controls->len; i++)
    lw_settings_set (self->settings, lw_option_control_get_option (self->controls->pdata[i])->name,
                     lw_option_control_get_value (self->controls->pdata[i]), NULL);
  self->func (self->owner, self->settings);
}

static void
accept_on_enter (GtkWidget *widget)
{
  if (GTK_IS_ENTRY (widget))
    gtk_entry_set_activates_default (GTK_ENTRY (widget), TRUE);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    accept_on_enter (child);
}

void
lw_question_lay_out (AdwMessageDialog *dialog, GtkWidget *controls, const char *accept)
{
  accept_on_enter (controls);
  adw_message_dialog_set_extra_child (dialog, controls);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "accept", accept, NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
}

gboolean
lw_question_read_number (GtkEditable *entry, LwRange allowed, double *number)
{
  GtkWidget *widget = GTK_WIDGET (entry);
  gboolean is_valid =
    lw_number_parse (lw_span_trim (lw_span (gtk_editable_get_text (entry))), number)
    && *number >= allowed.start && *number <= allowed.end;

  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (gtk_widget_get_root (widget)),
                                           "accept", is_valid);
  if (is_valid)
    gtk_widget_remove_css_class (widget, "error");
  else
    gtk_widget_add_css_class (widget, "error");

  return is_valid;
}

void
lw_ask (GtkWidget *owner,
        const char *heading,
        const char *accept,
        LwSettings *settings,
        LwAnsweredFunc func)
{
  lw_ask_in_frames (owner, heading, accept, settings, (LwRate){ 0 }, 0, func);
}

void
lw_ask_in_frames (GtkWidget *owner,
                  const char *heading,
                  const char *accept,
                  LwSettings *settings,
                  LwRate rate,
                  int first_frame,
                  LwAnsweredFunc func)
{
  GtkWidget *dialog =
    adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (owner)), heading, NULL);
  GtkWidget *rows = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "width-request", 420, NULL);
  Question *self = g_new (Question, 1);

  *self = (Question){ ADW_MESSAGE_DIALOG (dialog), owner, settings, g_ptr_array_new (), func };
  g_object_set_data_full (G_OBJECT (dialog), "lw-question", self, question_free);

  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      LwOptionControl *control = lw_option_control_new (lw_settings_get_option (settings, i), TRUE);

      lw_option_control_load (control, settings);
      lw_option_control_count_frames (control, rate, first_frame);
      g_signal_connect_swapped (control, "changed", G_CALLBACK (check), self);
      g_signal_connect_swapped (control, "checked", G_CALLBACK (check), self);
      g_ptr_array_add (self->controls, control);
      gtk_list_box_append (GTK_LIST_BOX (rows), lw_option_row_new (control));
    }

  gtk_widget_add_css_class (rows, "boxed-list");
  lw_question_lay_out (self->dialog, rows, accept);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_response), self);
  g_signal_connect_object (owner, "unrealize", G_CALLBACK (gtk_window_destroy), dialog,
                           G_CONNECT_SWAPPED);

  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_child_focus (self->controls->pdata[0], GTK_DIR_TAB_FORWARD);
}
