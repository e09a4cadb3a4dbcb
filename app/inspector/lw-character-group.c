#include "dialogs/lw-choosers.h"
#include "episode/lw-episode-character.h"
#include "expressions/lw-expression-controls.h"
#include "inspector/lw-bone-list.h"
#include "inspector/lw-group-contents.h"
#include "inspector/lw-match-list.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

static char *
dup_advice (LwClip *clip)
{
  const LwDocument *document = lw_clip_get_document (clip);
  g_autoptr (LwCastMember) look =
    lw_document_dup_look (document, lw_document_get_speaker (document));
  const LwCastMember *lender = lw_episode_find_lender (document->cast);

  if (lw_clip_is_line (clip) && lender != NULL && look->mouths_path == NULL)
    return g_strdup_printf (
      _ ("Engine clips are made for the character of “%s”, unless you give “%s” one."),
      lender->name, look->name);

  return g_strdup (_ (
    "Drop an FBX, glTF, GLB or VRM model on the window to see the track on it. Exports then fit it."));
}

static char *
dup_remarks (LwClip *clip)
{
  LwMediaLink *link = lw_clip_get_character_link (clip);
  const LwMedia *media = lw_media_link_get_media (link);
  const char *problem = lw_media_link_get_problem (link);
  GString *text;

  if (media == NULL)
    return lw_media_link_is_loading (link) ? g_strdup (_ ("Loading…"))
           : problem != NULL               ? lw_dup_sentence (problem)
                                           : dup_advice (clip);

  text = g_string_new (NULL);
  for (guint i = 0; i < media->model->notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (media->model->notes, i)->text);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", sentence);
    }

  return g_string_free (text, FALSE);
}

/* Calls @update with @widget when it comes into view, and after each change. */
static void
follow_character (GtkWidget *widget, LwClip *clip, void (*update) (GtkWidget *))
{
  g_object_set_data (G_OBJECT (widget), "clip", clip);
  g_signal_connect (widget, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_clip_get_character_link (clip), "changed", G_CALLBACK (update),
                           widget, G_CONNECT_SWAPPED);
}

static void
update_character (GtkWidget *group)
{
  LwClip *clip = g_object_get_data (G_OBJECT (group), "clip");
  GtkWidget *title = g_object_get_data (G_OBJECT (group), "title");
  GtkWidget *remarks = gtk_widget_get_last_child (group);
  const char *path = lw_document_get_character_path (lw_clip_get_document (clip));
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("None"));
  g_autofree char *text = dup_remarks (clip);

  gtk_label_set_text (GTK_LABEL (title), name);
  gtk_widget_set_visible (gtk_widget_get_next_sibling (title), path != NULL);
  gtk_label_set_text (GTK_LABEL (remarks), text);
  gtk_widget_set_visible (remarks, *text != '\0');
}

GtkWidget *
lw_character_group_new (LwWorkspace *workspace, LwClip *clip)
{
  GtkWidget *group = lw_option_grid_new ();
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkBox *name = lw_box_add_tools (GTK_BOX (group));
  GtkBox *tools = lw_box_add_tools (GTK_BOX (group));

  gtk_box_append (name, title);
  gtk_box_append (name, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Remove"), "action-name",
                                      "win.clear-character", NULL));
  lw_tools_add_button (tools, _ ("Choose a Model…"), NULL, "win.choose-character");
  lw_tools_add_button (tools, _ ("MakeHuman…"), _ ("Build a character from MakeHuman’s data"),
                       "win.build-character");
  lw_box_add_hint (GTK_BOX (group), "");

  g_object_set_data (G_OBJECT (group), "title", title);
  follow_character (group, clip, update_character);

  return group;
}

static void
update_matches (GtkWidget *list)
{
  LwClip *clip = g_object_get_data (G_OBJECT (list), "clip");
  const LwCharacter *character = lw_clip_get_character (clip);
  g_autoptr (LwCharacterMatch) match = NULL;

  if (character == NULL || !gtk_widget_get_mapped (list))
    return;

  match = lw_character_match_new (
    character, lw_baker_get_bake (lw_clip_get_baker (clip))->lanes->channels,
    lw_document_get_settings_for (lw_clip_get_document (clip), "character"));
  lw_match_list_show (LW_MATCH_LIST (list), match);
  lw_bone_list_show (g_object_get_data (G_OBJECT (list), "bones"), match);
}

GtkWidget *
lw_match_group_new (LwWorkspace *workspace, LwClip *clip)
{
  LwBoneList *bones = lw_bone_list_new (clip);
  GtkWidget *list = GTK_WIDGET (lw_match_list_new (clip, GTK_WIDGET (bones)));

  g_object_set_data (G_OBJECT (list), "bones", bones);
  follow_character (list, clip, update_matches);

  return list;
}
