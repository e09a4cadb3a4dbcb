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

static void
activate_export_again (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_option_control_finish_typing (lw_clip_page_get_window (page));
  if (!lw_clip_export_again (lw_clip_page_get_clip (page)))
    show_dialog (page, get_last_export (page)->format);
}

static gboolean
was_exported (LwClipPage *page, const LwPageAction *action)
{
  return lw_page_has_track (page, action) && get_last_export (page) != NULL;
}

const LwPageAction lw_export_actions[] = {
  { "export", activate_export, "s", lw_page_has_track },
  { "export-again", activate_export_again, NULL, was_exported },
  { 0 },
};
