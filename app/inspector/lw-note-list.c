#include <math.h>

#include "dialogs/lw-choosers.h"
#include "inspector/lw-group-contents.h"
#include "inspector/lw-groups.h"
#include "inspector/lw-option-grid.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

static gboolean
has_setting (LwClip *clip, const LwNote *note)
{
  return note->option != NULL && lw_group_find_for_option (clip, note->option) != NULL;
}

static GtkWidget *
new_button (GtkWidget *child, const char *help, const char *action, GVariant *target)
{
  return g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, "tooltip-text", help,
                       "action-target", target, "action-name", action, NULL);
}

static GtkWidget *
new_setting_button (GtkWidget *child, const LwNote *note)
{
  return new_button (child, _ ("Go to the Setting"), "inspector.show-option",
                     g_variant_new_string (note->option));
}

static GtkWidget *
new_text (const char *sentence, const char *icon_name, const char *icon_style)
{
  GtkWidget *text = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon = gtk_image_new_from_icon_name (icon_name);

  gtk_widget_add_css_class (text, "note");
  gtk_widget_add_css_class (icon, icon_style);
  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (text), icon);
  gtk_box_append (GTK_BOX (text),
                  g_object_new (GTK_TYPE_LABEL, "label", sentence, "xalign", 0.0, "hexpand", TRUE,
                                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));

  return text;
}

/* A note with both a time and a setting has a small button for the setting. */
static GtkWidget *
new_timed_row (const LwNote *note, const char *sentence, gboolean leads_to_setting)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *place =
    new_button (new_text (sentence, "mark-location-symbolic", "accent"), _ ("Go to the Place"),
                "win.seek", g_variant_new_double (note->time));

  lw_control_set_name (place, sentence);
  gtk_box_append (GTK_BOX (row), place);
  if (leads_to_setting)
    {
      GtkWidget *setting =
        new_setting_button (gtk_image_new_from_icon_name ("emblem-system-symbolic"), note);

      lw_control_set_name (setting, _ ("Go to the Setting"));
      gtk_widget_add_css_class (setting, "note-setting");
      gtk_widget_set_valign (setting, GTK_ALIGN_START);
      gtk_box_append (GTK_BOX (row), setting);
    }

  return row;
}

static GtkWidget *
new_row (LwClip *clip, const LwNote *note)
{
  g_autofree char *sentence = lw_dup_sentence (note->text);
  GtkWidget *row;

  if (!isnan (note->time))
    return new_timed_row (note, sentence, has_setting (clip, note));
  if (!has_setting (clip, note))
    return new_text (sentence, "dialog-information-symbolic", "dim-label");

  row = new_setting_button (new_text (sentence, "emblem-system-symbolic", "accent"), note);
  lw_control_set_name (row, sentence);

  return row;
}

static void
update (LwClip *clip, GtkBox *list)
{
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (clip);
  g_autoptr (GString) all = g_string_new (NULL);

  /* Most bakes change no note. */
  for (guint i = 0; i < notes->len; i++)
    {
      const LwNote *note = lw_notes_get (notes, i);

      g_string_append_printf (all, "%s %a %d\n", note->text, note->time, has_setting (clip, note));
    }
  if (g_strcmp0 (all->str, g_object_get_data (G_OBJECT (list), "notes")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (list), "notes", g_strdup (all->str), g_free);

  lw_box_remove_all (list);
  for (guint i = 0; i < notes->len; i++)
    gtk_box_append (list, new_row (clip, lw_notes_get (notes, i)));
  if (notes->len == 0)
    lw_box_add_hint (list, _ ("Nothing was assumed, repaired or left out."));
}

GtkWidget *
lw_note_list_new (LwWorkspace *workspace, LwClip *clip)
{
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (list, "notes");
  g_signal_connect_object (clip, "changed", G_CALLBACK (update), list, 0);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update), list, 0);
  update (clip, GTK_BOX (list));

  return list;
}
