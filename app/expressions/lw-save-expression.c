#include "expressions/lw-save-expression.h"

#include "dialogs/lw-choosers.h"
#include "expressions/lw-library.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

static const struct
{
  const char *name;
  const char *label;
  const char *placeholder;
} fields[] = {
  { "name", N_ ("_Name") },
  { "description", N_ ("_Description") },
  { "tags", N_ ("_Tags"), N_ ("Separated by commas") },
  { "author", N_ ("_Author") },
  { "copyright", N_ ("C_opyright") },
  { "license", N_ ("_Licence"), N_ ("Such as CC0") },
  { "homepage", N_ ("_Home page") },
};

struct _LwSaveExpressionDialog
{
  AdwMessageDialog parent_instance;

  GtkCheckButton *replace;
  GtkLabel *problem;

  LwClip *clip;
  LwExpressionFile *file;
};

G_DEFINE_FINAL_TYPE (LwSaveExpressionDialog, lw_save_expression_dialog, ADW_TYPE_MESSAGE_DIALOG)

void
lw_save_expression (LwClip *clip, const LwExpressionFile *file, gboolean replaces)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = lw_expression_file_check_save (file, file->name, NULL, replaces, &error)
                            ? lw_expression_file_save (file, file->name, NULL, &error)
                            : NULL;
  g_autofree char *hint = NULL;

  if (path == NULL)
    {
      g_signal_emit_by_name (clip, "failed", _ ("Could Not Save the Expression"), error->message);
      return;
    }

  lw_library_read (lw_library_get ());
  hint = g_strdup_printf (_ ("Saved “%s” in the library"), file->name);
  lw_clip_hint (clip, hint, FALSE);
}

/* A name that is yet to be typed is no fault. */
static void
check (LwSaveExpressionDialog *self)
{
  g_autoptr (GError) error = NULL;
  gboolean is_fine = lw_expression_file_check_save (
    self->file, self->file->name, NULL, gtk_check_button_get_active (self->replace), &error);
  g_autofree char *problem = lw_dup_sentence (is_fine ? "" : error->message);

  gtk_label_set_text (self->problem, problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), !is_fine && *self->file->name != '\0');
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept", is_fine);
}

static void
on_typed (LwSaveExpressionDialog *self, GtkWidget *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));

  lw_expression_file_set (self->file, gtk_widget_get_name (entry), text);
  check (self);
}

static void
on_accepted (LwSaveExpressionDialog *self)
{
  lw_save_expression (self->clip, self->file, gtk_check_button_get_active (self->replace));
}

void
lw_save_expression_dialog_show (GtkWindow *parent, LwClip *clip)
{
  LwSaveExpressionDialog *self =
    g_object_new (LW_TYPE_SAVE_EXPRESSION_DIALOG, "transient-for", parent, "destroy-with-parent",
                  TRUE, "heading", _ ("Save the Expression"), NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (self);

  self->clip = g_object_ref (clip);
  self->file = lw_expression_file_new (&lw_clip_get_document (clip)->expression);

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "accept", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  g_signal_connect (self, "response::accept", G_CALLBACK (on_accepted), NULL);

  check (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (
    gtk_grid_get_child_at (GTK_GRID (adw_message_dialog_get_extra_child (dialog)), 1, 0));
}

static void
lw_save_expression_dialog_finalize (GObject *object)
{
  LwSaveExpressionDialog *self = LW_SAVE_EXPRESSION_DIALOG (object);

  g_object_unref (self->clip);
  lw_expression_file_free (self->file);

  G_OBJECT_CLASS (lw_save_expression_dialog_parent_class)->finalize (object);
}

static void
lw_save_expression_dialog_class_init (LwSaveExpressionDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_save_expression_dialog_finalize;
}

static void
add_row (LwSaveExpressionDialog *self, GtkGrid *grid, int row)
{
  const char *placeholder = fields[row].placeholder;
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", fields[row].name, "placeholder-text",
                                   placeholder != NULL ? _ (placeholder) : NULL, "width-chars", 26,
                                   "activates-default", TRUE, "hexpand", TRUE, NULL);
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "label", _ (fields[row].label), "use-underline",
                                  TRUE, "mnemonic-widget", entry, "xalign", 1.0, NULL);

  lw_control_set_name (entry, gtk_label_get_text (label));
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  gtk_grid_attach (grid, GTK_WIDGET (label), 0, row, 1, 1);
  gtk_grid_attach (grid, entry, 1, row, 1, 1);
}

static void
lw_save_expression_dialog_init (LwSaveExpressionDialog *self)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  int n_rows = G_N_ELEMENTS (fields);

  for (int row = 0; row < n_rows; row++)
    add_row (self, grid, row);

  self->replace =
    GTK_CHECK_BUTTON (gtk_check_button_new_with_mnemonic (_ ("_Replace a file of that name")));
  self->problem = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                "max-width-chars", 36, "xalign", 0.0, NULL);
  g_signal_connect_swapped (self->replace, "toggled", G_CALLBACK (check), self);
  gtk_widget_add_css_class (GTK_WIDGET (self->problem), "error");

  gtk_grid_attach (grid, GTK_WIDGET (self->replace), 1, n_rows, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->problem), 0, n_rows + 1, 2, 1);
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (self), GTK_WIDGET (grid));
}
