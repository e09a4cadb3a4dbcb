/* Saving, the question before closing, reloading, and recent files. */

#include <glib/gstdio.h>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "dialogs/lw-export-dialog.h"
#include "files/lw-project-file.h"
#include "lw-studio.h"

#define TAKE "time,browInnerUp\n0,0\n1,1\n"

static void
act (LwStudio *studio, const char *action, const char *text)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), action,
                                  text != NULL ? g_variant_new_string (text) : NULL);
  lw_studio_settle (studio);
}

static const LwDocument *
get_document (LwStudio *studio)
{
  return lw_clip_get_document (studio->clip);
}

static const char *
get_first_shape (LwStudio *studio)
{
  return lw_voice_get_cue (get_document (studio)->voices->pdata[0], 0)->shape;
}

static void
edit_first_shape (LwStudio *studio, const char *shape)
{
  g_autoptr (LwDocument) document = lw_document_copy (get_document (studio));
  g_autoptr (LwVoice) old = document->voices->pdata[0];
  LwVoice *voice = lw_voice_new_like (old);

  g_array_append_vals (voice->cues, old->cues->data, old->cues->len);
  g_array_index (voice->cues, LwCue, 0).shape = g_intern_string (shape);
  document->voices->pdata[0] = voice;
  lw_clip_edit (studio->clip, document, "Change Shape", NULL);
}

static const char *
open_and_edit (LwStudio *studio)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);

  lw_studio_open (studio, cues);
  edit_first_shape (studio, "E");

  return cues;
}

static void
assert_title (LwStudio *studio, const char *name)
{
  g_autofree char *title = g_strconcat (name, " – Lipwright", NULL);

  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (studio->window)), ==, title);
}

static void
answer (LwStudio *studio, const char *label)
{
  GtkWidget *dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);

  lw_user_focus (dialog);
  lw_user_click_label (dialog, label);
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
}

static guint
count_drafts (void)
{
  g_autoptr (GPtrArray) drafts = lw_draft_claim_all ();

  return drafts->len;
}

static void
test_save_and_reopen (LwStudio *studio, gconstpointer data)
{
  const char *sound = lw_studio_write_ramp (studio, "other.wav");
  const char *project = lw_studio_get_path (studio, "my_line.lipwright");
  g_autoptr (LwSettings) settings =
    lw_settings_new (lw_format_find_writer ("unity", NULL)->write_options);

  open_and_edit (studio);
  lw_studio_open (studio, sound);
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  lw_settings_set (settings, "path", "Rig/Face", NULL);
  lw_document_saver_set_export (lw_clip_get_saver (studio->clip), "unity", settings);
  assert_title (studio, "• cues.tsv");
  act (studio, "save-to", project);
  assert_title (studio, "my_line.lipwright");

  edit_first_shape (studio, "G");
  assert_title (studio, "• my_line.lipwright");
  act (studio, "undo", NULL);
  assert_title (studio, "my_line.lipwright");
  act (studio, "redo", NULL);
  lw_user_press ("ctrl+s");
  LW_WAIT_UNTIL (!lw_document_saver_is_modified (lw_clip_get_saver (studio->clip)));

  lw_user_press ("ctrl+w");
  LW_WAIT_UNTIL (lw_find_action (studio->window, "win.open-recent") != NULL);
  lw_studio_choose_from_menu (studio, "File", "my_line.lipwright");
  LW_WAIT_UNTIL (studio->clip != NULL && lw_clip_get_sound (studio->clip) != NULL);

  assert_title (studio, "my_line.lipwright");
  g_assert_cmpstr (get_first_shape (studio), ==, "G");
  g_assert_cmpstr (get_document (studio)->sound_path, ==, sound);
  g_assert_cmpstr (lw_settings_get (get_document (studio)->recipe, "intensity"), ==, "0.5");
  g_assert_cmpstr (
    lw_settings_get (lw_document_saver_get_export (lw_clip_get_saver (studio->clip), "unity"),
                     "path"),
    ==, "Rig/Face");
  g_assert_cmpuint (count_drafts (), ==, 0);
}

static void
test_question (LwStudio *studio, gconstpointer data)
{
  const char *take = lw_studio_write (studio, "take.csv", TAKE);

  open_and_edit (studio);
  gtk_window_close (GTK_WINDOW (studio->window));
  answer (studio, "Cancel");
  assert_title (studio, "• cues.tsv");

  lw_user_drop (studio->window, (const char *const[]){ take, NULL });
  answer (studio, "Discard");
  LW_WAIT_UNTIL (get_document (studio)->voices->len == 0);
  assert_title (studio, "take.csv");
  g_assert_cmpuint (count_drafts (), ==, 0);
}

static void
test_question_saves (LwStudio *studio, gconstpointer data)
{
  open_and_edit (studio);
  LW_LEAKS_CHECK_NOW ();
  lw_user_press ("ctrl+w");
  answer (studio, "Save…");
  lw_user_choose_file (lw_studio_get_path (studio, "line"));
  LW_WAIT_UNTIL (studio->clip == NULL);

  lw_studio_open (studio, lw_studio_get_path (studio, "line.lipwright"));
  g_assert_cmpstr (get_first_shape (studio), ==, "E");
}

static void
test_script_leaves_draft (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "line.lipwright");

  open_and_edit (studio);
  act (studio, "save-to", project);
  edit_first_shape (studio, "G");
  act (studio, "close", NULL);
  g_assert_null (studio->clip);

  lw_user_click_label (studio->window, "Recover");
  LW_WAIT_UNTIL (studio->clip != NULL);
  assert_title (studio, "• line.lipwright");
  g_assert_cmpstr (get_first_shape (studio), ==, "G");
  g_assert_cmpstr (lw_document_saver_get_project_path (lw_clip_get_saver (studio->clip)), ==,
                   project);

  act (studio, "save", NULL);
  act (studio, "close", NULL);
  g_assert_cmpuint (count_drafts (), ==, 0);
}

/* @data says whether the work is in a project, or else in a draft. */
static void
test_setting_gone_bad (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "line.lipwright");
  const char *rig = lw_studio_write (studio, "rig.csv", "source,target\naa,Open\n");
  const char *adjust = lw_studio_write (studio, "adjust.json", "{}");

  open_and_edit (studio);
  lw_clip_set_recipe (studio->clip, "retarget", rig);
  lw_clip_set_recipe (studio->clip, "adjust", adjust);
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  lw_studio_settle (studio);
  if (data != NULL)
    act (studio, "save-to", project);
  act (studio, "close", NULL);

  g_assert_no_errno (g_unlink (rig));
  g_assert_no_errno (g_unlink (adjust));
  if (data != NULL)
    lw_studio_open (studio, project);
  else
    lw_user_click_label (studio->window, "Recover");

  LW_WAIT_UNTIL (lw_find_label (studio->window, "“Rig” is kept*rig.csv*") != NULL);
  g_assert_cmpstr (get_first_shape (studio), ==, "E");
  g_assert_cmpstr (lw_settings_get (get_document (studio)->recipe, "intensity"), ==, "0.5");
  g_assert_cmpstr (lw_settings_get (get_document (studio)->recipe, "retarget"), ==, rig);
}

/* @data is the action that must take in what is typed. */
static void
test_still_typing (LwStudio *studio, gconstpointer data)
{
  GtkWidget *field;

  open_and_edit (studio);
  act (studio, "save-to", lw_studio_get_path (studio, "line.lipwright"));
  act (studio, "show-page", "crop");
  LW_WAIT_UNTIL (lw_find_name (studio->inspector, "start") != NULL);
  field = lw_find_type (lw_find_name (studio->inspector, "start"), GTK_TYPE_TEXT);
  gtk_widget_grab_focus (field);
  gtk_editable_set_text (GTK_EDITABLE (field), "0.25");

  act (studio, data, NULL);
  g_assert_nonnull (get_document (studio));
  g_assert_cmpstr (lw_settings_get (get_document (studio)->recipe, "start"), ==, "0.25");
  if (g_str_equal (data, "save"))
    g_assert_false (lw_document_saver_is_modified (lw_clip_get_saver (studio->clip)));
  else
    answer (studio, "Cancel");
}

static void
test_reader_option_is_work (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.dat", "MohoSwitch1\n1 AI\n25 rest\n"));
  lw_workspace_reread (studio->workspace, studio->clip, 0, "fps", "12");
  lw_studio_settle (studio);
  assert_title (studio, "• cues.dat");

  act (studio, "undo", NULL);
  assert_title (studio, "cues.dat");
}

static void
test_discard_all (LwStudio *studio, gconstpointer data)
{
  GtkWidget *dialog;

  for (guint i = 1; i <= 3; i++)
    {
      open_and_edit (studio);
      act (studio, "close", NULL);
      LW_WAIT_UNTIL (count_drafts () == i);
    }

  lw_user_click_label (studio->window, "Discard All…");
  dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_cmpuint (count_drafts (), ==, 3);

  lw_user_focus (dialog);
  lw_user_click_label (dialog, "Discard All");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "Unsaved changes*") == NULL);
  g_assert_cmpuint (count_drafts (), ==, 0);
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
}

/* @data says whether the disk is full, or else the folder read-only. */
static void
test_failed_save (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "line.lipwright");
  g_autofree char *old = NULL;
  g_autofree char *now = NULL;
  gsize old_size, size;
  struct rlimit usual;

  open_and_edit (studio);
  act (studio, "save-to", project);
  g_assert_true (g_file_get_contents (project, &old, &old_size, NULL));
  edit_first_shape (studio, "G");

  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (data != NULL
                       ? setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 300, usual.rlim_max })
                       : g_chmod (studio->folder, 0500));
  act (studio, "save", NULL);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (g_chmod (studio->folder, 0700));

  lw_studio_dismiss_error (studio, data != NULL
                                     ? "Cannot write *line.lipwright: File too large."
                                     : "Cannot write *line.lipwright: Permission denied.");
  assert_title (studio, "• line.lipwright");
  g_assert_true (g_file_get_contents (project, &now, &size, NULL));
  g_assert_cmpmem (now, size, old, old_size);
}

static void
test_add (LwStudio *studio, gconstpointer data)
{
  const char *paths[] = { lw_studio_write (studio, "take.csv", TAKE), NULL };

  open_and_edit (studio);
  lw_workspace_open (studio->workspace, paths, LW_OPEN_ADDING);
  lw_studio_settle (studio);
  g_assert_cmpstr (get_first_shape (studio), ==, "E");
  g_assert_cmpuint (get_document (studio)->channels->len, ==, 1);

  act (studio, "show-page", "files");
  LW_WAIT_UNTIL (lw_find_label (studio->inspector, "take.csv, read as*") != NULL);
  act (studio, "undo", NULL);
  g_assert_null (lw_find_label (studio->inspector, "take.csv, read as*"));
  g_assert_cmpstr (get_first_shape (studio), ==, "E");
  g_assert_cmpuint (get_document (studio)->channels->len, ==, 0);
}

static void
test_reload (LwStudio *studio, gconstpointer data)
{
  open_and_edit (studio);
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  lw_studio_write (studio, "cues.tsv", "0\tB\n2\tX\n");

  LW_WAIT_UNTIL (lw_find_label (studio->window, "“cues.tsv” has changed on disk") != NULL);
  lw_user_click (lw_find_action (studio->window, "win.reload"));
  LW_WAIT_UNTIL (lw_find_label (studio->window, "*replaced some of your edits*") != NULL);
  g_assert_false (gtk_widget_get_visible (gtk_widget_get_first_child (GTK_WIDGET (studio->page))));
  g_assert_cmpstr (get_first_shape (studio), ==, "B");
  g_assert_cmpstr (lw_settings_get (get_document (studio)->recipe, "intensity"), ==, "0.5");

  act (studio, "undo", NULL);
  g_assert_cmpstr (get_first_shape (studio), ==, "E");
}

static void
test_ignored_change (LwStudio *studio, gconstpointer data)
{
  open_and_edit (studio);
  act (studio, "save-to", lw_studio_get_path (studio, "line.lipwright"));
  LW_WAIT_UNTIL (!lw_document_saver_is_modified (lw_clip_get_saver (studio->clip)));
  lw_studio_write (studio, "line.lipwright", "another version");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "“line.lipwright” has changed on disk") != NULL);

  act (studio, "ignore-changes", NULL);
  assert_title (studio, "• line.lipwright");
}

/* @data is the answer to the conflict, which comes up on the way out. */
static void
test_other_version (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "line.lipwright");
  g_autofree char *spare = NULL;
  g_autofree char *text = NULL;
  gboolean replaces = g_str_equal (data, "Replace");

  open_and_edit (studio);
  act (studio, "save-to", project);
  spare = lw_project_file_dup_spare_path (project);
  lw_studio_write (studio, "line.lipwright", "another version");

  act (studio, "ask-close", NULL);
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_press ("Return");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) != NULL
                 && lw_find_label (lw_find_window (ADW_TYPE_MESSAGE_DIALOG), "Keep Both") != NULL);
  answer (studio, data);
  lw_studio_settle (studio);

  g_assert_true (g_file_get_contents (project, &text, NULL, NULL));
  g_assert_cmpint (g_str_equal (text, "another version"), ==, !replaces);
  g_assert_cmpint (g_file_test (spare, G_FILE_TEST_EXISTS), ==, g_str_equal (data, "Keep Both"));
  g_assert_cmpint (studio->clip != NULL, ==, g_str_equal (data, "Cancel"));
}

/* The cues change last, so a bar that took the save for a change would name both files. */
static void
test_own_save_is_no_change (LwStudio *studio, gconstpointer data)
{
  open_and_edit (studio);
  act (studio, "save-to", lw_studio_get_path (studio, "line.lipwright"));
  edit_first_shape (studio, "G");
  act (studio, "save", NULL);
  lw_studio_write (studio, "cues.tsv", "0\tB\n2\tX\n");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "“cues.tsv” has changed on disk") != NULL);
}

static void
test_export_again_reopened (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "line.lipwright");
  const LwFormat *format = lw_format_find_writer ("godot", NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  GtkWidget *dialog;

  open_and_edit (studio);
  g_assert_false (
    g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), "export-again"));
  lw_document_saver_set_export (lw_clip_get_saver (studio->clip), format->id, settings);
  act (studio, "save-to", project);
  act (studio, "ask-close", NULL);
  LW_WAIT_UNTIL (studio->clip == NULL);
  lw_studio_open (studio, project);

  act (studio, "export-again", NULL);
  dialog = lw_find_window_soon (LW_TYPE_EXPORT_DIALOG);
  g_assert_true (lw_export_dialog_get_format (LW_EXPORT_DIALOG (dialog)) == format);
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
test_export_again (LwStudio *studio, gconstpointer data)
{
  const char *path = lw_studio_get_path (studio, "out.tres");

  open_and_edit (studio);
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "godot"), path);
  g_assert_nonnull (lw_document_saver_get_export (lw_clip_get_saver (studio->clip), "godot"));
  act (studio, "save-to", lw_studio_get_path (studio, "line.lipwright"));

  g_assert_no_errno (g_unlink (path));
  act (studio, "export-again", NULL);
  g_assert_null (lw_find_window (LW_TYPE_EXPORT_DIALOG));
  LW_WAIT_UNTIL (g_file_test (path, G_FILE_TEST_EXISTS));
}

/* Root writes to a read-only folder unless it gives up that power, before any thread inherits it.
 */
static void
obey_permissions (void)
{
  struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3 };
  struct __user_cap_data_struct powers[_LINUX_CAPABILITY_U32S_3] = { 0 };

  g_assert_no_errno ((int) syscall (SYS_capget, &header, powers));
  powers[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
  g_assert_no_errno ((int) syscall (SYS_capset, &header, powers));
}

int
main (int argc, char **argv)
{
  obey_permissions ();
  (void) signal (SIGXFSZ, SIG_IGN);
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/saving/reopen", test_save_and_reopen, NULL);
  lw_studio_add_test ("/saving/other-version/keep-both", test_other_version, "Keep Both");
  lw_studio_add_test ("/saving/other-version/replace", test_other_version, "Replace");
  lw_studio_add_test ("/saving/other-version/cancel", test_other_version, "Cancel");
  lw_studio_add_test ("/saving/question", test_question, NULL);
  lw_studio_add_test ("/saving/discard-all", test_discard_all, NULL);
  lw_studio_add_test ("/saving/script-leaves-draft", test_script_leaves_draft, NULL);
  lw_studio_add_test ("/saving/bad-setting/project", test_setting_gone_bad, "project");
  lw_studio_add_test ("/saving/bad-setting/draft", test_setting_gone_bad, NULL);
  lw_studio_add_test ("/saving/typing/save", test_still_typing, "save");
  lw_studio_add_test ("/saving/typing/close", test_still_typing, "ask-close");
  lw_studio_add_test ("/saving/reader-option", test_reader_option_is_work, NULL);
  lw_studio_add_test ("/saving/full-disk", test_failed_save, "full");
  lw_studio_add_test ("/saving/read-only-folder", test_failed_save, NULL);
  lw_studio_add_test ("/saving/add", test_add, NULL);
  lw_studio_add_test ("/saving/reload", test_reload, NULL);
  lw_studio_add_test ("/saving/ignored-change", test_ignored_change, NULL);
  lw_studio_add_test ("/saving/own-save", test_own_save_is_no_change, NULL);
  lw_studio_add_test ("/saving/export-again-reopened", test_export_again_reopened, NULL);
  lw_studio_add_test ("/saving/chooser/question-saves", test_question_saves, NULL);
  lw_studio_add_test ("/saving/chooser/export-again", test_export_again, NULL);

  return lw_studio_run_tests ();
}
