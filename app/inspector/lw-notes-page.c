#include "dialogs/lw-choosers.h"
#include "inspector/lw-option-grid.h"
#include "inspector/lw-pages.h"
#include "model/lw-i18n.h"

static void
add_note (GtkBox *column, const LwNote *note)
{
  g_autofree char *sentence = lw_dup_sentence (note->text);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *icon = gtk_image_new_from_icon_name ("dialog-information-symbolic");

  gtk_widget_add_css_class (row, "note");
  gtk_widget_add_css_class (icon, "dim-label");
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "label", sentence, "xalign", 0.0, "hexpand", TRUE,
                                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));

  if (note->option != NULL && !g_str_equal (note->option, "voice"))
    {
      GtkWidget *button =
        g_object_new (GTK_TYPE_BUTTON, "label", _ ("Change"), "valign", GTK_ALIGN_CENTER, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      sentence, -1);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", note->option);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "inspector.show-option");
      gtk_box_append (GTK_BOX (row), button);
    }

  gtk_box_append (column, row);
}

static void
update (LwClip *clip, GtkBox *column)
{
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (clip);
  g_autoptr (GString) all = g_string_new (NULL);

  /* Most bakes change no note. */
  for (guint i = 0; i < notes->len; i++)
    g_string_append (all, lw_notes_get (notes, i)->text);
  if (g_strcmp0 (all->str, g_object_get_data (G_OBJECT (column), "notes")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (column), "notes", g_strdup (all->str), g_free);

  lw_box_remove_all (column);
  for (guint i = 0; i < notes->len; i++)
    add_note (column, lw_notes_get (notes, i));
  if (notes->len == 0)
    lw_box_add_hint (column, _ ("Nothing was assumed, repaired or left out."));
}

GtkWidget *
lw_notes_page_new (LwClip *clip)
{
  GtkBox *column;
  GtkWidget *page = lw_inspector_page_new (&column);

  g_signal_connect_object (clip, "changed", G_CALLBACK (update), column, 0);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update), column, 0);
  update (clip, column);

  return page;
}
