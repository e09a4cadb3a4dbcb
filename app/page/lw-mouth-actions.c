/* The active voice's own mouth drawings, and the head that they lie on. */

#include "dialogs/lw-choosers.h"
#include "face/lw-mouth-files.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-edits.h"

static void
use_folder (GtkWidget *owner, const char *const *paths)
{
  g_autofree char *folder = g_canonicalize_filename (paths[0], NULL);
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *cause = g_strdup_printf (
    _ (
      "%s is not a folder of pictures named by shape, such as AI.png and rest.png, or mouth_a.png and mouth_b.png."),
    name);

  if (lw_mouth_files_are_in (folder))
    lw_workspace_open (lw_clip_page_get_workspace (LW_CLIP_PAGE (owner)),
                       (const char *[]){ folder, NULL }, LW_OPEN_ADDING);
  else
    lw_show_error (owner, _ ("Could Not Use the Mouths"), cause);
}

static LwCastMember *
dup_look (LwClipPage *page)
{
  const LwDocument *document = lw_clip_page_get_document (page);

  return lw_document_dup_look (document, lw_document_get_speaker (document));
}

static void
activate_choose (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autoptr (LwCastMember) look = dup_look (page);
  const char *folder = look->mouths_path;

  lw_choose_folder (GTK_WIDGET (page), _ ("Choose a Folder of Mouths"),
                    folder != NULL ? folder : lw_clip_page_get_nearby_file (page), use_folder);
}

static void
activate_set (LwClipPage *page, const LwPageAction *action, GVariant *folder)
{
  use_folder (GTK_WIDGET (page), (const char *[]){ g_variant_get_string (folder, NULL), NULL });
}

static void
activate_clear (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autoptr (LwCastMember) look = dup_look (page);

  g_clear_pointer (&look->mouths_path, g_free);
  g_clear_pointer (&look->head_path, g_free);
  look->place = (LwMouthPlace){ 0 };
  lw_clip_set_look (lw_clip_page_get_clip (page), look, _ ("Use the Built-in Mouths"), NULL);
}

/* @path is nullable. A place on one head means nothing on another. */
static void
set_head (LwClipPage *page, const char *path, const char *label)
{
  g_autoptr (LwCastMember) look = dup_look (page);

  if (g_strcmp0 (path, look->head_path) == 0)
    {
      g_signal_emit_by_name (lw_clip_page_get_clip (page), "mouths-renewed");
      return;
    }

  lw_set_string (&look->head_path, path);
  look->place = (LwMouthPlace){ 0 };
  lw_clip_set_look (lw_clip_page_get_clip (page), look, label, NULL);
}

static void
use_head (GtkWidget *owner, const char *const *paths)
{
  g_autofree char *path = g_canonicalize_filename (paths[0], NULL);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *cause = g_strdup_printf (_ ("Not readable as a picture: %s."), name);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR)
      && gdk_pixbuf_get_file_info (path, NULL, NULL) != NULL)
    set_head (LW_CLIP_PAGE (owner), path, _ ("Use a Head"));
  else
    lw_show_error (owner, _ ("Could Not Use the Head"), cause);
}

static void
activate_choose_head (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autoptr (LwCastMember) look = dup_look (page);

  lw_choose_file_of_kind (GTK_WIDGET (page), _ ("Choose a Head"),
                          look->head_path != NULL ? look->head_path : look->mouths_path,
                          _ ("Pictures"), lw_picture_suffixes, use_head);
}

static void
activate_set_head (LwClipPage *page, const LwPageAction *action, GVariant *path)
{
  use_head (GTK_WIDGET (page), (const char *[]){ g_variant_get_string (path, NULL), NULL });
}

static void
activate_clear_head (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  set_head (page, NULL, _ ("Remove the Head"));
}

static void
activate_place (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwMouthPlace place;

  g_variant_get (parameter, "(ddd)", &place.x, &place.y, &place.scale);
  lw_clip_place_mouth (lw_clip_page_get_clip (page),
                       lw_document_get_speaker (lw_clip_page_get_document (page)), place, NULL);
}

static gboolean
has_mouths (LwClipPage *page, const LwPageAction *action)
{
  g_autoptr (LwCastMember) look = dup_look (page);

  return look->mouths_path != NULL;
}

static gboolean
has_head (LwClipPage *page, const LwPageAction *action)
{
  g_autoptr (LwCastMember) look = dup_look (page);

  return look->head_path != NULL;
}

const LwPageAction lw_mouth_actions[] = {
  { "choose-mouths", activate_choose },
  { "set-mouths", activate_set, "s" },
  { "clear-mouths", activate_clear, NULL, has_mouths },
  { "choose-head", activate_choose_head, NULL, has_mouths },
  { "set-head", activate_set_head, "s", has_mouths },
  { "clear-head", activate_clear_head, NULL, has_head },
  { "place-mouth", activate_place, "(ddd)", has_mouths },
  { 0 },
};
