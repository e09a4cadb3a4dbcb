/* Curves ▸ Splice from Another Take. */

#include "dialogs/lw-splice-dialog.h"
#include "jobs/lw-splice-take.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-splice.h"

static void
activate_splice (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwRange range = lw_viewport_get_range (lw_clip_page_get_viewport (page));

  if (range.end <= range.start)
    range.start = range.end = lw_clip_page_get_playhead (page);
  lw_splice_dialog_show (lw_clip_page_get_window (page), lw_clip_page_get_clip (page), range);
}

/* Takes a list of NAME=VALUE. */
static void
activate_splice_with (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autofree const char **assignments = g_variant_get_strv (parameter, NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (lw_splice_options);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; assignments[i] != NULL; i++)
    if (!lw_settings_assign (settings, assignments[i], &error))
      {
        lw_clip_page_hint (page, error->message);
        return;
      }

  lw_clip_splice (lw_clip_page_get_clip (page), settings, NULL, NULL);
}

static gboolean
has_curves (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_page_get_document (page)->channels->len > 0;
}

const LwPageAction lw_splice_actions[] = {
  { "splice", activate_splice, NULL, has_curves },
  { "splice-with", activate_splice_with, "as", has_curves },
  { 0 },
};
