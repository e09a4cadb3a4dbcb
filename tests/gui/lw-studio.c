#include "lw-studio.h"

#include <glib/gstdio.h>

#include "dialogs/lw-export-dialog.h"
#include "lw-application.h"
#include "lw-forget.h"
#include "lw-ramp.h"
#include "timeline/editor/lw-clipboard.h"

static void
count_cb (int *count)
{
  (*count)++;
}

/* LeakSanitizer cannot tell a leaked GObject from a live one, so the largest are counted here. */
static int n_alive;

static void
count_end (gpointer data)
{
  n_alive--;
}

static void
watch (gpointer object)
{
  n_alive++;
  g_object_set_data_full (object, "lw-watched", &n_alive, count_end);
}

static void
follow_active (LwStudio *self)
{
  LwClipPage *page = self->page = lw_window_get_page (self->window);

  self->clip = lw_workspace_get_active (self->workspace);
  self->preview = page != NULL ? lw_clip_page_get_preview (page) : NULL;
  self->inspector = page != NULL ? lw_clip_page_get_inspector (page) : NULL;
  self->timeline = page != NULL ? lw_clip_page_get_timeline (page) : NULL;
  self->viewport = page != NULL ? lw_clip_page_get_viewport (page) : NULL;
  if (page == NULL || g_object_get_data (G_OBJECT (page), "lw-watched") != NULL)
    return;

  self->n_opened++;
  g_signal_connect_swapped (self->clip, "sources-changed", G_CALLBACK (count_cb), &self->n_opened);
  watch (self->clip);
  watch (self->page);
  watch (self->viewport);
}

static void
set_up (LwStudio *self, gconstpointer data)
{
  g_autofree char *remembered =
    g_build_filename (g_get_user_config_dir (), "lipwright", "export.ini", NULL);
  g_autofree char *choices =
    g_build_filename (g_get_user_config_dir (), "lipwright", "dialogs.ini", NULL);
  g_autofree char *recent = g_build_filename (g_get_user_state_dir (), "lipwright", "recent", NULL);

  lw_forget_preferences ();
  g_unlink (remembered);
  g_unlink (choices);
  g_unlink (recent);
  g_application_activate (g_application_get_default ());

  self->window = LW_WINDOW (lw_find_window_soon (LW_TYPE_WINDOW));
  self->workspace = lw_window_get_workspace (self->window);
  self->player = lw_window_get_player (self->window);
  self->folder = g_dir_make_tmp (NULL, NULL); /* with-desktop clears it away */
  self->paths = g_ptr_array_new_with_free_func (g_free);

  watch (self->workspace);
  watch (self->player);
  g_signal_connect_swapped (self->workspace, "notify::active", G_CALLBACK (follow_active), self);
  lw_user_focus (self->window);
}

/* They would be offered in the next test's window. */
static void
remove_drafts (void)
{
  g_autoptr (GPtrArray) drafts = lw_draft_claim_all ();

  while (drafts->len > 0)
    lw_draft_remove (g_ptr_array_steal_index (drafts, 0));
}

static void
tear_down (LwStudio *self, gconstpointer data)
{
  g_assert_null (lw_find_window (ADW_TYPE_MESSAGE_DIALOG));

  if (lw_workspace_get_saver (self->workspace) != NULL)
    lw_document_saver_set_discarded (lw_workspace_get_saver (self->workspace), TRUE);
  gtk_window_destroy (GTK_WINDOW (self->window));
  LW_WAIT_UNTIL (n_alive == 0);
  lw_clipboard_set_cues (NULL);
  lw_clipboard_set_curves (NULL, (LwRange){ 0 });

  remove_drafts ();
  g_free (self->folder);
  g_ptr_array_unref (self->paths);
}

void
lw_studio_add_test (const char *path, LwStudioTest test, gconstpointer data)
{
  g_test_add (path, LwStudio, data, set_up, test, tear_down);
}

int
lw_studio_run_tests (void)
{
  g_autoptr (LwApplication) application = lw_application_new ();
  g_autoptr (GError) error = NULL;

  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);

  return g_test_run ();
}

const char *
lw_studio_get_path (LwStudio *self, const char *name)
{
  char *path = g_build_filename (self->folder, name, NULL);

  g_ptr_array_add (self->paths, path);

  return path;
}

const char *
lw_studio_write (LwStudio *self, const char *name, const char *text)
{
  const char *path = lw_studio_get_path (self, name);
  g_autoptr (GError) error = NULL;

  g_file_set_contents (path, text, -1, &error);
  g_assert_no_error (error);

  return path;
}

const char *
lw_studio_write_ramp (LwStudio *self, const char *name)
{
  const char *path = lw_studio_get_path (self, name);

  lw_ramp_save (path);

  return path;
}

GtkPaned *
lw_studio_get_rows (LwStudio *self)
{
  return GTK_PANED (gtk_widget_get_ancestor (GTK_WIDGET (self->timeline), GTK_TYPE_PANED));
}

void
lw_studio_settle (LwStudio *self)
{
  LW_WAIT_UNTIL (!lw_workspace_is_busy (self->workspace)
                 && !lw_workspace_is_writing (self->workspace)
                 && (self->clip == NULL || !lw_baker_is_baking (lw_clip_get_baker (self->clip))));
}

void
lw_studio_open (LwStudio *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_application_open (g_application_get_default (), &file, 1, "");
  lw_studio_settle (self);
}

void
lw_studio_drop (LwStudio *self, const char *const *paths)
{
  int n_opened = self->n_opened;

  lw_user_drop (self->window, paths);
  LW_WAIT_UNTIL (self->n_opened > n_opened);
  lw_studio_settle (self);
  lw_user_focus (self->window);
}

void
lw_studio_choose_from_menu (LwStudio *self, const char *menu, const char *item)
{
  GtkWidget *bar = lw_find_type (self->window, GTK_TYPE_POPOVER_MENU_BAR);

  lw_user_click_label (bar, menu);
  LW_WAIT_UNTIL (lw_find_type (bar, GTK_TYPE_POPOVER) != NULL);

  lw_user_click_label (lw_find_type (bar, GTK_TYPE_POPOVER), item);
  LW_WAIT_UNTIL (lw_find_type (bar, GTK_TYPE_POPOVER) == NULL);
}

void
lw_studio_dismiss_error (LwStudio *self, const char *pattern)
{
  GtkWidget *dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  const char *text = adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (dialog));

  if (!g_pattern_match_simple (pattern, text))
    g_error ("“%s” does not match “%s”", text, pattern);

  lw_user_focus (dialog);
  lw_user_press ("Return");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
}

double
lw_studio_get_weight_at (LwStudio *self, double time, LwArkit unit)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "seek",
                                  g_variant_new_double (time));

  return lw_preview_get_pose (self->preview)->values[unit];
}

GtkWidget *
lw_studio_begin_export (LwStudio *self, const char *id)
{
  const LwFormat *format = lw_format_find_writer (id, NULL);
  g_autofree char *item = g_strconcat (format->label, "…", NULL);
  GtkWidget *dialog;

  lw_studio_choose_from_menu (self, "Export", item);
  dialog = lw_find_window_soon (LW_TYPE_EXPORT_DIALOG);
  g_assert_true (lw_export_dialog_get_format (LW_EXPORT_DIALOG (dialog)) == format);
  lw_user_focus (dialog);

  /* The summary changes the dialog's size, and with it the places of its controls. */
  LW_WAIT_UNTIL (!gtk_spinner_get_spinning (GTK_SPINNER (lw_find_type (dialog, GTK_TYPE_SPINNER))));

  return dialog;
}

void
lw_studio_finish_export (LwStudio *self, GtkWidget *dialog, const char *path)
{
  GtkWidget *button = lw_find_action (dialog, "dialog.export");

  LW_WAIT_UNTIL (gtk_widget_is_sensitive (button));
  LW_LEAKS_CHECK_NOW ();
  lw_user_click (button);
  lw_user_choose_file (path);
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);

  g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
  lw_user_focus (self->window);
}

static GBytes *
load (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);

  return bytes;
}

void
lw_assert_same_as_cli (const char *path, const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GBytes) from_window = load (path);
  g_autoptr (GBytes) from_cli = NULL;
  g_auto (GStrv) argv = NULL;

  /* The very same path, since a file may hold its own name and the way to its sound. */
  g_assert_no_errno (g_unlink (path));
  g_strv_builder_add_many (builder, "env", "LC_ALL=C.UTF-8", g_getenv ("LIPWRIGHT_CLI"), "convert",
                           "-o", path, NULL);
  g_strv_builder_addv (builder, (const char **) arguments);
  argv = g_strv_builder_end (builder);
  g_free (lw_wait_for_program ((const char *const *) argv));

  from_cli = load (path);
  g_assert_cmpuint (g_bytes_get_size (from_cli), >, 0);
  g_assert_true (g_bytes_equal (from_window, from_cli));
}
