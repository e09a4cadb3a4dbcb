#include "window/lw-window-open.h"

#include "dialogs/lw-batch-dialog.h"
#include "dialogs/lw-choosers.h"
#include "face/lw-character-file.h"
#include "files/lw-mouth-files.h"
#include "files/lw-sandbox.h"
#include "lw-demo.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

void
lw_window_open (LwWindow *window, const char *const *paths, LwOpenMode mode)
{
  LwClipPage *page = lw_window_get_page (window);

  if (page != NULL && paths[0] != NULL && paths[1] == NULL && lw_character_is_likely (paths[0]))
    lw_clip_page_show_settings (page, "character");
  lw_workspace_open (lw_window_get_workspace (window), paths, mode);
}

static void
open_in_place (GtkWindow *window, const char *const *paths)
{
  lw_window_open (LW_WINDOW (window), paths, LW_OPEN_IN_PLACE);
}

void
lw_window_open_asking (LwWindow *window, const char *const *paths)
{
  if (lw_workspace_would_replace (lw_window_get_workspace (window), paths))
    lw_save_guard_leave_clip (lw_window_get_guard (window), open_in_place, paths);
  else
    lw_window_open (window, paths, LW_OPEN_IN_PLACE);
}

void
lw_window_open_demo (LwWindow *window)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = lw_demo_unpack (&error);

  if (paths != NULL)
    lw_workspace_open_demo (lw_window_get_workspace (window), (const char *const *) paths,
                            lw_demo_recipe);
  else
    lw_show_error (GTK_WIDGET (window), _ ("Could Not Open the Demo"), error->message);
}

void
lw_window_show_batch (LwWindow *window, const char *folder)
{
  LwClip *clip = lw_workspace_get_active (lw_window_get_workspace (window));
  const LwLastExport *last = lw_workspace_get_last_export (lw_window_get_workspace (window));

  gtk_window_present (GTK_WINDOW (
    lw_batch_dialog_new (GTK_WINDOW (window), folder, last != NULL ? last->format : NULL,
                         clip != NULL ? lw_clip_get_document (clip)->recipe : NULL)));
}

/* Returns whether the sandbox hides one of @paths. */
static gboolean
refuse_hidden (LwWindow *window, char *const *paths)
{
  g_autofree char *name = NULL;
  g_autofree char *cause = NULL;

  while (*paths != NULL && !lw_sandbox_may_hide_offered (*paths))
    paths++;
  if (*paths == NULL)
    return FALSE;

  name = g_filename_display_name (*paths);
  cause = g_strdup_printf (
    _ ("Lipwright runs in a sandbox, and cannot see “%s” from there. "
       "Choose it through the menus, such as File ▸ Open, or move it into your home folder."),
    name);
  lw_show_error (GTK_WIDGET (window), _ ("Could Not Open the File"), cause);

  return TRUE;
}

void
lw_window_open_files (LwWindow *window, GListModel *files, gboolean asks)
{
  g_auto (GStrv) paths = lw_files_dup_paths (files);

  if (refuse_hidden (window, paths))
    return;

  /* The order in which files were picked up means nothing. */
  qsort (paths, g_strv_length (paths), sizeof *paths, lw_compare_strings);

  if (g_strv_length (paths) == 1 && g_file_test (paths[0], G_FILE_TEST_IS_DIR)
      && !lw_mouth_files_are_in (paths[0]))
    lw_window_show_batch (window, paths[0]);
  else if (asks)
    lw_window_open_asking (window, (const char *const *) paths);
  else
    lw_window_open (window, (const char *const *) paths, LW_OPEN_IN_PLACE);
}
