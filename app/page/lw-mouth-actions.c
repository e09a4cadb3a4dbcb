/* The user's own mouth drawings. The document names their folder, and the preview follows it. */

#include "dialogs/lw-choosers.h"
#include "files/lw-mouth-files.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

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

static void
activate_choose (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *folder = lw_clip_page_get_document (page)->mouths_path;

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
  g_autoptr (LwDocument) edited = lw_document_copy (lw_clip_page_get_document (page));

  g_clear_pointer (&edited->mouths_path, g_free);
  lw_clip_edit (lw_clip_page_get_clip (page), edited, _ ("Use the Built-in Mouths"), NULL);
}

static gboolean
has_mouths (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_page_get_document (page)->mouths_path != NULL;
}

const LwPageAction lw_mouth_actions[] = {
  { "choose-mouths", activate_choose },
  { "set-mouths", activate_set, "s" },
  { "clear-mouths", activate_clear, NULL, has_mouths },
  { 0 },
};
