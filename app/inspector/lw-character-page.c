#include "inspector/lw-character-page.h"

#include "dialogs/lw-choosers.h"
#include "inspector/lw-bone-list.h"
#include "inspector/lw-match-list.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-i18n.h"

typedef struct
{
  LwClip *clip;
  GtkLabel *title;
  GtkLabel *remarks;
  LwBoneList *bones;
  LwMatchList *curves;
} Page;

static char *
dup_remarks (LwMediaLink *link)
{
  const LwMedia *media = lw_media_link_get_media (link);
  const char *problem = lw_media_link_get_problem (link);
  GString *text;

  if (media == NULL)
    return lw_media_link_is_loading (link) ? g_strdup (_ ("Loading…"))
           : problem != NULL
             ? lw_dup_sentence (problem)
             : g_strdup (_ (
               "Drop a glTF, GLB or VRM model on the window to see the track on it. A glTF export is then written onto it."));

  text = g_string_new (NULL);
  for (guint i = 0; i < media->model->notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (media->model->notes, i)->text);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", sentence);
    }

  return g_string_free (text, FALSE);
}

static void
update_lists (Page *self)
{
  const LwCharacter *character = lw_clip_get_character (self->clip);
  g_autoptr (LwCharacterMatch) match = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->curves), character != NULL);
  if (character == NULL)
    return;

  match = lw_character_match_new (character, lw_clip_get_lane_track (self->clip)->channels,
                                  lw_clip_get_document (self->clip)->recipe);
  lw_match_list_show (self->curves, match);
  lw_bone_list_show (self->bones, match);
}

static void
update (GtkWidget *widget)
{
  Page *self = g_object_get_data (G_OBJECT (widget), "page");
  const LwDocument *document = lw_clip_get_document (self->clip);
  const char *path = lw_settings_get (document->recipe, "character");
  g_autofree char *name = NULL;
  g_autofree char *remarks = NULL;

  if (!gtk_widget_get_mapped (widget))
    return;

  name = path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("The built-in face"));
  remarks = dup_remarks (lw_clip_get_character_link (self->clip));
  gtk_label_set_text (self->title, name);
  gtk_label_set_text (self->remarks, remarks);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), *remarks != '\0');
  update_lists (self);
}

static void
add_button (GtkBox *row, const char *label, const char *action)
{
  gtk_box_append (row, g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, NULL));
}

GtkWidget *
lw_character_page_new (LwClip *clip)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  Page *self = g_new (Page, 1);
  GtkBox *column;
  GtkWidget *widget = lw_inspector_page_new (&column);

  *self = (Page){
    .clip = clip,
    .title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                           PANGO_ELLIPSIZE_MIDDLE, "css-classes",
                           (const char *[]){ "heading", NULL }, NULL),
    .remarks = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                             PANGO_WRAP_WORD_CHAR, NULL),
    .bones = lw_bone_list_new (clip),
  };
  self->curves = lw_match_list_new (clip, GTK_WIDGET (self->bones));
  g_object_set_data_full (G_OBJECT (widget), "page", self, g_free);

  gtk_box_append (row, GTK_WIDGET (self->title));
  add_button (row, _ ("Choose a Model…"), "win.choose-character");
  add_button (row, _ ("Build from MakeHuman…"), "win.build-character");
  add_button (row, _ ("Remove"), "win.clear-character");
  gtk_box_append (column, GTK_WIDGET (row));
  gtk_box_append (column, GTK_WIDGET (self->curves));
  gtk_box_append (column, GTK_WIDGET (self->remarks));

  g_signal_connect (widget, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_clip_get_character_link (clip), "changed", G_CALLBACK (update),
                           widget, G_CONNECT_SWAPPED);

  return widget;
}
