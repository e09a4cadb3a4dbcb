#include "timeline/curves/lw-amount-dialog.h"

#include "dialogs/lw-number-field.h"
#include "dialogs/lw-question.h"
#include "files/lw-memory.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

#define GESTURE "amount"
#define MEMORY LW_DIALOG_MEMORY ("amounts")

typedef struct
{
  GtkEditable *entry;
  GtkRange *slider;
  LwEditor *editor;
  const LwOption *option;
  double scale; /* from an amount to what the entry shows, which for a time may be frames */
  const char *label;
  LwCurveEdit edit;
  LwDocument *start;
  LwDocument *latest; /* that the preview has made */
  guint idle;
} Amount;

static void
preview (Amount *self)
{
  LwClip *clip = lw_editor_get_clip (self->editor);
  g_autoptr (LwDocument) edited = NULL;

  g_clear_handle_id (&self->idle, g_source_remove);

  /* A script may have changed the document meanwhile. */
  if (lw_clip_get_document (clip) != self->latest)
    return;

  edited =
    lw_curve_selection_edit (lw_curve_selection_get (self->editor), self->start, &self->edit);
  if (edited != NULL)
    lw_clip_edit (clip, edited, self->label, GESTURE);
  else
    lw_clip_abandon (clip, GESTURE);

  lw_document_unref (self->latest);
  self->latest = lw_document_ref (lw_clip_get_document (clip));
}

static gboolean
on_idle (gpointer data)
{
  ((Amount *) data)->idle = 0;
  preview (data);

  return G_SOURCE_REMOVE;
}

static void
on_typed (Amount *self)
{
  double amount = 0;

  if (!lw_question_read_number (
        self->entry, (LwRange){ self->option->min * self->scale, self->option->max * self->scale },
        &amount))
    return;

  amount /= self->scale;
  gtk_range_set_value (self->slider, amount);
  self->edit.amount = amount;
  if (self->idle == 0)
    self->idle = g_idle_add (on_idle, self);
}

static void
show_amount (Amount *self, double amount)
{
  g_autoptr (GString) text = g_string_new (NULL);

  lw_number_append (text, amount * self->scale, 3);
  gtk_editable_set_text (self->entry, text->str);
}

static gboolean
on_slid (Amount *self, GtkScrollType scroll, double value)
{
  show_amount (self, CLAMP (value, self->option->slider.start, self->option->slider.end));

  return TRUE;
}

/* A key's value starts from the key. The others are kept under their untranslated labels, so that
 * degrees are apart from weights. */
static gboolean
is_remembered (Amount *self)
{
  return self->edit.op != LW_CURVE_SET;
}

static double
recall_amount (Amount *self)
{
  g_autofree char *text = is_remembered (self) ? lw_memory_dup (MEMORY, self->option->label) : NULL;
  double amount = 0;

  return text != NULL && lw_number_parse (lw_span_trim (lw_span (text)), &amount)
           ? CLAMP (amount, self->option->min, self->option->max)
           : self->edit.amount;
}

static void
on_response (Amount *self, const char *response)
{
  LwClip *clip = lw_editor_get_clip (self->editor);
  gboolean is_accepted = g_str_equal (response, "accept");
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!is_accepted)
    lw_clip_abandon (clip, GESTURE);
  else if (self->idle != 0)
    preview (self);

  if (is_accepted && is_remembered (self))
    lw_memory_set (MEMORY, self->option->label,
                   g_ascii_dtostr (text, sizeof text, self->edit.amount));

  g_clear_handle_id (&self->idle, g_source_remove);
  lw_clip_seal (clip);
}

static void
amount_free (gpointer data)
{
  Amount *self = data;

  g_clear_handle_id (&self->idle, g_source_remove);
  g_object_unref (self->editor);
  lw_document_unref (self->start);
  lw_document_unref (self->latest);
  g_free (self);
}

static GtkWidget *
create_controls (Amount *self)
{
  const LwOption *option = self->option;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  const char *label = self->scale != 1 ? _ ("Frames") : _ (option->label);
  g_autofree char *allowed = NULL;
  LwOption as_shown = *option;

  as_shown.min *= self->scale;
  as_shown.max *= self->scale;
  allowed = lw_option_describe_values (&as_shown);

  self->slider = GTK_RANGE (
    gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, option->slider.start, option->slider.end,
                              (option->slider.end - option->slider.start) / 200));
  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6,
                              "tooltip-text", allowed, NULL);

  gtk_widget_set_hexpand (GTK_WIDGET (self->slider), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
  g_signal_connect_swapped (self->slider, "change-value", G_CALLBACK (on_slid), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);

  gtk_box_append (GTK_BOX (box), gtk_label_new (label));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->slider));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->entry));
  return box;
}

void
lw_amount_dialog_show (GtkWindow *parent,
                       LwCurveSelection *selection,
                       const LwCurveEdit *edit,
                       const LwOption *option,
                       const char *label,
                       const char *body)
{
  LwEditor *editor = lw_curve_selection_get_editor (selection);
  LwDocument *document = lw_clip_get_document (lw_editor_get_clip (editor));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, label, body));
  const LwNumberField field = { option,
                                lw_viewport_get_field_rate (lw_editor_get_viewport (editor)) };
  Amount *self = g_new (Amount, 1);

  *self = (Amount){ .editor = g_object_ref (editor),
                    .option = option,
                    .scale = lw_number_field_to_shown (&field, 1),
                    .label = label,
                    .edit = *edit,
                    .start = lw_document_ref (document),
                    .latest = lw_document_ref (document) };
  g_object_set_data_full (G_OBJECT (dialog), "lw-amount", self, amount_free);

  lw_question_lay_out (dialog, create_controls (self), _ ("_Apply"));
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_response), self);

  show_amount (self, recall_amount (self));
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
