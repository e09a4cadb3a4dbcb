#include "window/lw-window-open.h"

#include "dialogs/lw-batch-dialog.h"
#include "dialogs/lw-choosers.h"
#include "face/lw-character-file.h"
#include "files/lw-sandbox.h"
#include "lw-demo.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

static void
open_as (LwWindow *window, const char *const *paths, LwOpenMode mode, LwModelUse use)
{
  LwClipPage *page = lw_window_get_page (window);

  if (page != NULL && paths[0] != NULL && paths[1] == NULL && lw_character_is_likely (paths[0]))
    lw_clip_page_show_settings (page, "character");
  lw_workspace_open_as (lw_window_get_workspace (window), paths, mode, use, NULL);
}

void
lw_window_open (LwWindow *window, const char *const *paths, LwOpenMode mode)
{
  open_as (window, paths, mode, LW_MODEL_AS_CHARACTER);
}

void
lw_window_add (LwWindow *window, const char *const *paths)
{
  open_as (window, paths, LW_OPEN_ADDING, LW_MODEL_UNDECIDED);
}

static void
open_in_place (GtkWindow *window, const char *const *paths)
{
  lw_window_open (LW_WINDOW (window), paths, LW_OPEN_IN_PLACE);
}

static void
open_as_track (GtkWindow *window, const char *const *paths)
{
  open_as (LW_WINDOW (window), paths, LW_OPEN_IN_PLACE, LW_MODEL_AS_TRACK);
}

static void
open_as_both (GtkWindow *window, const char *const *paths)
{
  open_as (LW_WINDOW (window), paths, LW_OPEN_IN_PLACE, LW_MODEL_AS_BOTH);
}

static void
open_guarded (LwWindow *window, const char *const *paths, LwOpenMode mode, LwModelUse use)
{
  LwLeaveFunc open = use == LW_MODEL_AS_TRACK  ? open_as_track
                     : use == LW_MODEL_AS_BOTH ? open_as_both
                                               : open_in_place;

  if (mode == LW_OPEN_IN_PLACE
      && lw_workspace_would_replace (lw_window_get_workspace (window), paths, use))
    lw_save_guard_leave_clip (lw_window_get_guard (window), open, paths);
  else
    open_as (window, paths, mode, use);
}

void
lw_window_open_asking (LwWindow *window, const char *const *paths)
{
  open_guarded (window, paths, LW_OPEN_IN_PLACE, LW_MODEL_UNDECIDED);
}

static void
on_use_chosen (LwWindow *window, const char *response, GObject *dialog)
{
  const char *const *paths = g_object_get_data (dialog, "lw-paths");
  LwOpenMode mode = GPOINTER_TO_INT (g_object_get_data (dialog, "lw-mode"));

  if (g_str_equal (response, "character"))
    open_guarded (window, paths, mode, LW_MODEL_AS_CHARACTER);
  else if (g_str_equal (response, "track"))
    open_guarded (window, paths, mode, LW_MODEL_AS_TRACK);
  else if (g_str_equal (response, "both"))
    open_guarded (window, paths, mode, LW_MODEL_AS_BOTH);
}

void
lw_window_ask_model_use (LwWindow *window,
                         const char *model,
                         const char *const *paths,
                         LwOpenMode mode)
{
  g_autofree char *name = g_filename_display_basename (model);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (GTK_WINDOW (window), _ ("Use the Model or Its Animation?"), NULL));
  gboolean has_clip = lw_window_get_page (window) != NULL;

  adw_message_dialog_format_body (
    dialog,
    _ (
      "“%s” has a face animation. The model can be your character, and its animation can be the track, to edit or to export for another face."),
    name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "character", _ ("C_haracter"),
                                    "track", _ ("_Track"), "both", _ ("_Both"), NULL);

  /* Enter never replaces the open clip. */
  adw_message_dialog_set_default_response (dialog, has_clip ? "character" : "both");
  adw_message_dialog_set_response_appearance (dialog, has_clip ? "character" : "both",
                                              ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_close_response (dialog, "cancel");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);

  g_object_set_data_full (G_OBJECT (dialog), "lw-paths", g_strdupv ((char **) paths),
                          (GDestroyNotify) g_strfreev);
  g_object_set_data (G_OBJECT (dialog), "lw-mode", GINT_TO_POINTER (mode));
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_use_chosen), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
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
  LwBatchDialog *dialog =
    lw_batch_dialog_new (GTK_WINDOW (window), folder, last != NULL ? last->format : NULL,
                         clip != NULL ? lw_clip_get_document (clip)->recipe : NULL);

  g_signal_connect_object (dialog, "review-wanted", G_CALLBACK (lw_window_open_asking), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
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

  if (g_strv_length (paths) == 1 && lw_drop_is_folder_of_tracks (paths[0]))
    lw_window_show_batch (window, paths[0]);
  else if (asks)
    lw_window_open_asking (window, (const char *const *) paths);
  else
    lw_window_open (window, (const char *const *) paths, LW_OPEN_IN_PLACE);
}
