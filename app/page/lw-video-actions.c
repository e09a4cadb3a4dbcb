/* Linking a reference video. */

#include "dialogs/lw-choosers.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "video/lw-video-file.h"
#include "workspace/lw-clip-edits.h"

static void
use_video (LwClipPage *page, const char *path)
{
  lw_clip_link_video (lw_clip_page_get_clip (page), path);
  g_settings_set_boolean (lw_preferences_get (), "show-video", TRUE);
}

static void
on_video_chosen (GtkWidget *owner, const char *const *paths)
{
  use_video (LW_CLIP_PAGE (owner), paths[0]);
}

static void
activate_choose_video (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_choose_file_of_kind (GTK_WIDGET (page), _ ("Use a Reference Video"),
                          lw_clip_page_get_nearby_file (page), _ ("Videos"), lw_video_suffixes,
                          on_video_chosen);
}

static void
activate_use_video (LwClipPage *page, const LwPageAction *action, GVariant *path)
{
  use_video (page, g_variant_get_string (path, NULL));
}

static void
activate_remove_video (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_clip_link_video (lw_clip_page_get_clip (page), NULL);
}

static gboolean
links_video (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_page_get_document (page)->video_path != NULL;
}

const LwPageAction lw_video_actions[] = {
  { "choose-video", activate_choose_video },
  { "use-video", activate_use_video, "s" },
  { "remove-video", activate_remove_video, NULL, links_video },
  { 0 },
};
