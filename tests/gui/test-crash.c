/* The real program is killed after an edit, and the next window recovers it. */

#include "lw-application.h"
#include "lw-studio.h"

static gboolean
has_written_draft (void)
{
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *id = folder != NULL ? g_dir_read_name (folder) : NULL;
  g_autofree char *draft = id != NULL ? g_build_filename (path, id, "draft.lipwright", NULL) : NULL;

  return draft != NULL && g_file_test (draft, G_FILE_TEST_EXISTS);
}

static void
edit_and_kill (void)
{
  g_autofree char *cues =
    g_test_build_filename (G_TEST_DIST, "..", "..", "resources", "demo", "demo.pgo", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) program =
    g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, &error, g_getenv ("LIPWRIGHT"), cues, NULL);
  g_autoptr (GPtrArray) free_drafts = NULL;

  g_assert_no_error (error);
  g_free (lw_wait_for_x_window ("^demo.pgo .* Lipwright$"));
  LW_RUN ("gdbus", "call", "-e", "-d", LW_APPLICATION_ID, "-o", "/org/lipwright/Lipwright/window/1",
          "-m", "org.gtk.Actions.Activate", "set-recipe", "[<('intensity', '0.25')>]", "{}");
  LW_WAIT_UNTIL (has_written_draft ());

  /* The draft of a running program is on offer to no other. */
  free_drafts = lw_draft_claim_all ();
  g_assert_cmpuint (free_drafts->len, ==, 0);

  g_subprocess_force_exit (program);
  g_assert_true (g_subprocess_wait (program, NULL, NULL));
}

static void
test_recover (LwStudio *studio, gconstpointer data)
{
  const LwDocument *document;

  LW_WAIT_UNTIL (lw_find_label (studio->window, "Unsaved changes to “demo.pgo”*") != NULL);
  lw_user_click_label (studio->window, "Recover");
  LW_WAIT_UNTIL (studio->clip != NULL && lw_clip_get_sound (studio->clip) != NULL);

  document = lw_clip_get_document (studio->clip);
  g_assert_cmpstr (lw_settings_get (document->recipe, "intensity"), ==, "0.25");
  g_assert_true (lw_voice_speaks (document->voices->pdata[0]));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (studio->window)), ==,
                   "• demo.pgo – Lipwright");
  g_assert_null (lw_find_label (studio->window, "Unsaved changes*"));

  lw_document_saver_set_discarded (lw_clip_get_saver (studio->clip), TRUE);
  lw_workspace_close_all (studio->workspace);
  LW_WAIT_UNTIL (!has_written_draft ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* Before this process becomes the application, which the other would then only hand its file. */
  edit_and_kill ();
  lw_studio_add_test ("/crash/recover", test_recover, NULL);

  return lw_studio_run_tests ();
}
