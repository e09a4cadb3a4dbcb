/* The Export menu. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-export-dialog.h"
#include "dialogs/lw-option-control.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

static const LwLastExport *
get_last_export (LwClipPage *page)
{
  return lw_workspace_get_last_export (lw_clip_page_get_workspace (page));
}

static void
show_dialog (LwClipPage *page, const LwFormat *format)
{
  const LwLastExport *last = get_last_export (page);

  gtk_window_present (GTK_WINDOW (
    lw_export_dialog_new (lw_clip_page_get_window (page), lw_clip_page_get_workspace (page), format,
                          lw_clip_page_get_playhead (page),
                          last != NULL ? last->path : lw_clip_page_get_nearby_file (page))));
}

static void
activate_export (LwClipPage *page, const LwPageAction *action, GVariant *id)
{
  g_autoptr (GError) error = NULL;
  const LwFormat *format = lw_format_find_writer (g_variant_get_string (id, NULL), &error);

  if (format == &lw_format_project)
    gtk_widget_activate_action (GTK_WIDGET (page), "win.save-as", NULL);
  else if (format != NULL)
    show_dialog (page, format);
  else
    lw_show_error (GTK_WIDGET (page), _ ("Could Not Export"), error->message);
}

/* A project keeps the options of its exports, but neither their files nor which came last. */
static const LwFormat *
find_only_saved_format (LwClip *clip)
{
  const LwFormat *found = NULL;

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      if (lw_document_saver_get_export (lw_clip_get_saver (clip), (*format)->id) == NULL)
        continue;
      if (found != NULL)
        return NULL;
      found = *format;
    }

  return found;
}

/* Returns %NULL if there is nothing to repeat. */
static const LwFormat *
find_format_to_repeat (LwClipPage *page)
{
  const LwFormat *saved = find_only_saved_format (lw_clip_page_get_clip (page));
  const LwLastExport *last = get_last_export (page);

  return saved == NULL && last != NULL ? last->format : saved;
}

static void
activate_export_again (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_option_control_finish_typing (lw_clip_page_get_window (page));
  if (!lw_clip_export_again (lw_clip_page_get_clip (page)))
    show_dialog (page, find_format_to_repeat (page));
}

static gboolean
was_exported (LwClipPage *page, const LwPageAction *action)
{
  return lw_page_has_track (page, action) && find_format_to_repeat (page) != NULL;
}

const LwPageAction lw_export_actions[] = {
  { "export", activate_export, "s", lw_page_has_track },
  { "export-again", activate_export_again, NULL, was_exported },
  { 0 },
};
