/* Convert a Folder, on sounds and their texts. */

#include <glib/gstdio.h>

#include "dialogs/lw-batch-dialog.h"
#include "dialogs/lw-format-list.h"
#include "lw-studio.h"

static void
write_line (LwStudio *studio, const char *stem, const char *text)
{
  g_autofree char *text_name = g_strconcat ("lines/", stem, ".txt", NULL);
  g_autofree char *sound_name = g_strconcat ("lines/", stem, ".ogg", NULL);
  g_autoptr (GFile) demo = g_file_new_for_uri ("resource:///org/lipwright/Lipwright/demo/demo.ogg");
  g_autoptr (GFile) sound = g_file_new_for_path (lw_studio_get_path (studio, sound_name));

  lw_studio_write (studio, text_name, text);
  g_assert_true (g_file_copy (demo, sound, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
}

static void
test_worst_first (LwStudio *studio, gconstpointer data)
{
  const char *folder = lw_studio_get_path (studio, "lines");
  LwOpenEpisode *episode;
  GtkWidget *dialog;

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  write_line (
    studio, "good",
    "Hello! I am Lipwright. Bring me a voice, and watch my lips move. Pretty fun, right?");
  write_line (
    studio, "wrong",
    "Quarterly shipping costs rose sharply because of the storms over the northern ocean.");

  lw_window_show_batch (studio->window, folder);
  dialog = lw_find_window_soon (LW_TYPE_BATCH_DIALOG);
  lw_user_focus (dialog);
  lw_user_click (lw_find_action (dialog, "dialog.convert"));
  LW_WAIT_UNTIL (lw_find_label (dialog, "2 written") != NULL);

  g_assert_true (
    g_file_test (lw_studio_get_path (studio, "lines-unity/good.anim"), G_FILE_TEST_EXISTS));

  lw_user_click (lw_find_action (dialog, "dialog.review"));
  LW_WAIT_UNTIL ((episode = lw_workspace_get_episode (studio->workspace)) != NULL
                 && lw_open_episode_is_settled (episode));
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "worst-first", NULL);
  g_assert_cmpstr (lw_open_line_get_id (lw_open_episode_get_active (episode)), ==, "wrong");

  /* The dialog starts where it left off. */
  lw_window_show_batch (studio->window, NULL);
  dialog = lw_find_window_soon (LW_TYPE_BATCH_DIALOG);
  LW_WAIT_UNTIL (lw_find_label (dialog, "*/lines-unity") != NULL);
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
test_render (LwStudio *studio, gconstpointer data)
{
  const char *folder = lw_studio_get_path (studio, "cues");
  GtkWidget *dialog;

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  lw_studio_write (studio, "cues/a.tsv", "0\tD\n0.1\tX\n");
  lw_window_show_batch (studio->window, folder);
  dialog = lw_find_window_soon (LW_TYPE_BATCH_DIALOG);
  lw_format_list_set (GTK_DROP_DOWN (lw_find_type (dialog, GTK_TYPE_DROP_DOWN)),
                      lw_format_find_writer ("video", NULL));
  lw_user_focus (dialog);
  lw_user_click (lw_find_action (dialog, "dialog.convert"));
  LW_WAIT_UNTIL (lw_find_label (dialog, "1 written") != NULL);

  LW_ASSERT_SAME_AS_CLI (lw_studio_get_path (studio, "cues-video/a.mp4"),
                         lw_studio_get_path (studio, "cues/a.tsv"));
  gtk_window_close (GTK_WINDOW (dialog));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_studio_add_test ("/batch-sounds/worst-first", test_worst_first, NULL);
  lw_studio_add_test ("/batch-sounds/render", test_render, NULL);

  return lw_studio_run_tests ();
}
