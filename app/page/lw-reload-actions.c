/* What is done about files that have changed on disk. */

#include "page/lw-page-action.h"

static void
activate_reload (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_workspace_reload (lw_clip_page_get_workspace (page), lw_clip_page_get_clip (page));
}

static gboolean
has_files (LwClipPage *page, const LwPageAction *action)
{
  g_auto (GStrv) paths = lw_clip_dup_files (lw_clip_page_get_clip (page), FALSE);

  return paths[0] != NULL;
}

static void
activate_ignore_changes (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_clip_ignore_changes (lw_clip_page_get_clip (page));
}

const LwPageAction lw_reload_actions[] = {
  { "reload", activate_reload, NULL, has_files },
  { "ignore-changes", activate_ignore_changes },
  { 0 },
};
