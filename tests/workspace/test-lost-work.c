/* Ways in which work could be lost. */

#include <glib/gstdio.h>

#include "files/lw-lifetime.h"
#include "files/lw-project-file.h"
#include "lw-desk.h"

#define CHILD_MARK 7

static const char *program;

/* Another process, which edits a project and then waits for its end. */

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_workspace_close_all (workspace);
  lw_lifetime_release ();
}

static void
on_active (LwWorkspace *workspace)
{
  if (lw_workspace_get_active (workspace) == NULL)
    return;

  lw_set_mark (lw_workspace_get_active (workspace), CHILD_MARK);
  g_print ("edited\n");
}

static int
run_child (const char *project)
{
  static const GActionEntry entries[] = { { "quit", on_quit } };
  g_autoptr (GApplication) application = g_application_new (NULL, G_APPLICATION_NON_UNIQUE);
  g_autoptr (LwWorkspace) workspace = lw_workspace_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   workspace);
  g_signal_connect (application, "activate", G_CALLBACK (lw_lifetime_hold), NULL);
  g_signal_connect (workspace, "notify::active", G_CALLBACK (on_active), NULL);
  lw_lifetime_quit_on_signals (application);
  lw_workspace_open (workspace, (const char *[]){ project, NULL }, LW_OPEN_IN_PLACE);

  return g_application_run (application, 0, NULL);
}

static GSubprocess *
edit_elsewhere (const char *project)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  GSubprocess *child;
  char said;

  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  child = g_subprocess_launcher_spawn (launcher, NULL, program, "--edit", project, NULL);
  g_assert_cmpint (g_input_stream_read (g_subprocess_get_stdout_pipe (child), &said, 1, NULL, NULL),
                   ==, 1);

  return child;
}

static gboolean
has_draft (guint mark)
{
  g_autofree char *id = lw_find_draft (mark);

  return id != NULL;
}

static LwClip *
recover (LwDesk *desk, guint mark)
{
  g_autofree char *id = lw_find_draft (mark);

  g_assert_true (lw_workspace_recover (desk->workspace, id));
  lw_desk_settle (desk);
  return lw_workspace_get_active (desk->workspace);
}

static void
test_signal (LwDesk *desk, gconstpointer number)
{
  g_autoptr (GSubprocess) child = edit_elsewhere (lw_desk_write_project (desk, "a.lipwright", 1));

  g_subprocess_send_signal (child, GPOINTER_TO_INT (number));
  g_assert_true (g_subprocess_wait_check (child, NULL, NULL));
  g_assert_true (has_draft (CHILD_MARK));
}

static void
test_old_draft (LwDesk *desk, gconstpointer data)
{
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);
  g_autoptr (GSubprocess) child = edit_elsewhere (project);
  g_autofree char *spare = lw_project_file_dup_spare_path (project);
  LwClip *clip;

  LW_WAIT_UNTIL (has_draft (CHILD_MARK));
  g_subprocess_force_exit (child);
  g_subprocess_wait (child, NULL, NULL);

  lw_drafts_postpone (lw_workspace_get_drafts (desk->workspace), NULL);
  lw_set_mark (LW_DESK_OPEN (desk, project), 2);
  lw_desk_save (desk, project, FALSE);

  clip = recover (desk, CHILD_MARK);
  lw_desk_save (desk, project, FALSE);
  g_assert_cmpuint (desk->n_conflicts, ==, 1);
  g_assert_true (lw_is_modified (clip));

  lw_desk_save (desk, spare, FALSE);
  g_assert_cmpuint (lw_read_mark (project), ==, 2);
  g_assert_cmpuint (lw_read_mark (spare), ==, CHILD_MARK);
  g_assert_false (lw_is_modified (clip));
}

/* Version 1 drafts did not say where they came from, so any project may be the newer. */
static void
test_draft_of_same_version (LwDesk *desk, gconstpointer is_of_version_1)
{
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);
  g_autoptr (GKeyFile) about = g_key_file_new ();
  g_autofree char *id = NULL;
  g_autofree char *path = NULL;

  lw_set_mark (LW_DESK_OPEN (desk, project), 2);
  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);

  id = lw_find_draft (2);
  path = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", id, "about.ini", NULL);
  g_assert_true (g_key_file_load_from_file (about, path, G_KEY_FILE_NONE, NULL));
  if (is_of_version_1)
    g_assert_true (g_key_file_remove_key (about, "Draft", "base", NULL));
  g_assert_true (g_key_file_save_to_file (about, path, NULL));

  g_assert_cmpuint (lw_get_mark (recover (desk, 2)), ==, 2);
  lw_desk_save (desk, project, FALSE);
  g_assert_cmpuint (lw_read_mark (project), ==, is_of_version_1 ? 1 : 2);
}

/* The released file's seed is the same mark. */
static void
test_draft_keeps_its_motion (LwDesk *desk, gconstpointer is_released)
{
  g_autofree char *id = NULL;
  g_autofree char *path = NULL;
  g_autofree char *released = NULL;
  gsize length;

  lw_set_mark (LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES)), 2);
  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);

  id = lw_find_draft (2);
  path =
    g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", id, "draft.lipwright", NULL);
  g_assert_true (g_file_get_contents (
    g_test_get_filename (G_TEST_DIST, "..", "data", "project", "version-1-stepped.lipwright", NULL),
    &released, &length, NULL));
  if (is_released)
    g_assert_true (g_file_set_contents (path, released, (gssize) length, NULL));

  g_assert_cmpstr (
    lw_settings_get (lw_clip_get_document (recover (desk, 2))->recipe, "coarticulate"), ==,
    is_released ? "false" : NULL);
}

/* It closes at once, before any monitor can have told. */
static void
test_project_taken (LwDesk *desk, gconstpointer is_deleted)
{
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);

  LW_DESK_OPEN (desk, project);
  if (is_deleted)
    g_assert_no_errno (g_unlink (project));
  else
    lw_desk_write_project (desk, "a.lipwright", 2);

  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);
  g_assert_true (has_draft (1));
}

static gboolean
offers_reload (LwClip *clip)
{
  g_auto (GStrv) changed = lw_clip_dup_files (clip, TRUE);

  return changed[0] != NULL;
}

static void
test_overwritten_while_open (LwDesk *desk, gconstpointer data)
{
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);
  LwClip *clip = LW_DESK_OPEN (desk, project);

  lw_desk_write_project (desk, "a.lipwright", 2);
  LW_WAIT_UNTIL (offers_reload (clip) && has_draft (1));
  lw_clip_ignore_changes (clip);
  g_assert_false (offers_reload (clip));
  g_assert_true (lw_is_modified (clip));

  lw_desk_save (desk, project, FALSE);
  g_assert_cmpuint (desk->n_conflicts, ==, 1);
  g_assert_cmpuint (lw_read_mark (project), ==, 2);

  lw_desk_save (desk, project, TRUE);
  g_assert_cmpuint (lw_read_mark (project), ==, 1);
  g_assert_false (lw_is_modified (clip));
}

static void
test_touched_or_deleted (LwDesk *desk, gconstpointer data)
{
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);
  LwClip *clip = LW_DESK_OPEN (desk, project);

  lw_desk_write_project (desk, "a.lipwright", 1);
  lw_document_saver_check_project (lw_clip_get_saver (clip));
  g_assert_false (lw_is_modified (clip));

  g_assert_no_errno (g_unlink (project));
  LW_WAIT_UNTIL (lw_is_modified (clip));
  lw_desk_save (desk, project, FALSE);
  g_assert_cmpuint (lw_read_mark (project), ==, 1);
}

static void
test_reload_during_save (LwDesk *desk, gconstpointer reloads_first)
{
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);
  LwClip *clip = LW_DESK_OPEN (desk, project);

  for (guint mark = 2; mark < 20; mark++)
    {
      lw_set_mark (clip, mark);
      if (reloads_first)
        lw_workspace_reload (desk->workspace, clip);
      lw_clip_save (clip, project, FALSE);
      if (!reloads_first)
        lw_workspace_reload (desk->workspace, clip);
      lw_desk_settle (desk);

      g_assert_cmpuint (lw_get_mark (clip), ==, mark);
      g_assert_cmpuint (lw_read_mark (project), ==, mark);
      g_assert_false (lw_is_modified (clip));
    }
}

static void
test_model_with_bad_track (LwDesk *desk, gconstpointer data)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write_project (desk, "a.lipwright", 1));
  const LwDocument *before;

  lw_set_mark (clip, 2);
  before = lw_clip_get_document (clip);
  lw_document_saver_set_discarded (lw_clip_get_saver (clip), TRUE);

  g_assert_true (LW_DESK_OPEN (desk, lw_desk_write (desk, "model.gltf", LW_DESK_MODEL),
                               lw_desk_write (desk, "bad.tsv", "0\tX\nsoon\tB\n"))
                 == clip);
  g_assert_true (lw_clip_get_document (clip) == before);
  g_assert_null (lw_clip_get_character (clip));
  g_assert_nonnull (strstr (desk->failures->str, "bad.tsv:2"));
  g_string_truncate (desk->failures, 0);

  /* Nor does the model wait for a later track, or the work stay discarded. */
  g_assert_null (
    lw_clip_get_character (LW_DESK_OPEN (desk, lw_desk_write (desk, "good.tsv", LW_DESK_CUES))));
  g_assert_true (has_draft (2));
}

/* Work that was given up for something that never came is the user's again. */
static void
test_discarded_in_vain (LwDesk *desk, gconstpointer is_for_draft)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write_project (desk, "a.lipwright", 1));
  const char *other = lw_desk_write_project (desk, "b.lipwright", 3);

  lw_set_mark (clip, 2);
  lw_document_saver_set_discarded (lw_clip_get_saver (clip), TRUE);
  if (is_for_draft)
    {
      g_assert_false (lw_workspace_recover (desk->workspace, "gone"));
    }
  else
    {
      lw_workspace_open (desk->workspace, (const char *[]){ other, NULL }, LW_OPEN_IN_PLACE);
      lw_workspace_cancel (desk->workspace);
    }
  lw_desk_settle (desk);
  g_assert_true (lw_workspace_get_active (desk->workspace) == clip);

  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);
  g_assert_true (has_draft (2));
}

/* Closing drops the files that wait, as cancelling does, but must not bring the work back. */
static void
test_discarded_and_closed (LwDesk *desk, gconstpointer closes_all)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write_project (desk, "a.lipwright", 1));
  const char *other = lw_desk_write_project (desk, "b.lipwright", 3);

  lw_set_mark (clip, 2);
  lw_workspace_open (desk->workspace, (const char *[]){ other, NULL }, LW_OPEN_IN_PLACE);
  lw_document_saver_set_discarded (lw_clip_get_saver (clip), TRUE);
  (closes_all ? lw_workspace_close_all : lw_workspace_close_active) (desk->workspace);
  lw_desk_settle (desk);

  g_assert_null (lw_workspace_get_active (desk->workspace));
  g_assert_false (has_draft (2));
}

static void
test_missing_link (LwDesk *desk, gconstpointer data)
{
  const char *const *link = data;
  const char *project = lw_desk_write_project (desk, "a.lipwright", 1);
  const char *file = lw_desk_write (desk, link[1], link[2]);
  LwClip *clip = LW_DESK_OPEN (desk, project);
  g_autoptr (LwSource) saved = NULL;

  lw_clip_set_recipe (clip, link[0], file);
  lw_desk_save (desk, project, FALSE);
  lw_workspace_close_all (desk->workspace);
  g_assert_no_errno (g_unlink (file));

  clip = LW_DESK_OPEN (desk, project);
  g_assert_false (lw_is_modified (clip));
  g_assert_cmpfloat (
    lw_track_get_pose (lw_clip_get_face_track (clip), 0.3).values[LW_ARKIT_JAW_OPEN], >, 0.1);

  lw_clip_set_recipe (clip, "smooth", "0.02");
  lw_desk_save (desk, project, FALSE);
  saved = lw_source_read (project, NULL, NULL, NULL);
  g_assert_cmpstr (lw_settings_get (saved->document->recipe, link[0]), ==, file);
  g_assert_cmpstr (lw_settings_get (lw_clip_get_document (clip)->recipe, "smooth"), ==, "0.02");
}

int
main (int argc, char **argv)
{
  static const char *const links[][3] = {
    { "retarget", "own.csv", "source,target\naa,Open\n" }, { "adjust", "adjust.json", "{}" },
    { "rig-shapes", "shapes.json", "[\"jawOpen\"]" },      { "events-file", "events.json", "[]" },
    { "character", "model.gltf", LW_DESK_MODEL },
  };
  g_autofree char *whole = g_canonicalize_filename (argv[0], NULL);

  if (argc == 3 && g_str_equal (argv[1], "--edit"))
    return run_child (argv[2]);

  program = whole;
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  lw_desk_add_test ("/lost-work/sigterm", test_signal, GINT_TO_POINTER (SIGTERM));
  lw_desk_add_test ("/lost-work/sighup", test_signal, GINT_TO_POINTER (SIGHUP));
  lw_desk_add_test ("/lost-work/old-draft", test_old_draft, NULL);
  lw_desk_add_test ("/lost-work/draft-of-same-version", test_draft_of_same_version, NULL);
  lw_desk_add_test ("/lost-work/draft-of-version-1", test_draft_of_same_version, "");
  lw_desk_add_test ("/lost-work/draft-stays-automatic", test_draft_keeps_its_motion, NULL);
  lw_desk_add_test ("/lost-work/released-draft-stays-stepped", test_draft_keeps_its_motion, "");
  lw_desk_add_test ("/lost-work/overwritten-then-closed", test_project_taken, NULL);
  lw_desk_add_test ("/lost-work/deleted-then-closed", test_project_taken, "");
  lw_desk_add_test ("/lost-work/overwritten-while-open", test_overwritten_while_open, NULL);
  lw_desk_add_test ("/lost-work/touched-or-deleted", test_touched_or_deleted, NULL);
  lw_desk_add_test ("/lost-work/reload-during-save", test_reload_during_save, NULL);
  lw_desk_add_test ("/lost-work/save-during-reload", test_reload_during_save, "");
  lw_desk_add_test ("/lost-work/model-with-bad-track", test_model_with_bad_track, NULL);
  lw_desk_add_test ("/lost-work/discarded-then-cancelled", test_discarded_in_vain, NULL);
  lw_desk_add_test ("/lost-work/discarded-for-a-lost-draft", test_discarded_in_vain, "");
  lw_desk_add_test ("/lost-work/discarded-then-closed", test_discarded_and_closed, NULL);
  lw_desk_add_test ("/lost-work/discarded-then-all-closed", test_discarded_and_closed, "");
  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    {
      g_autofree char *path = g_strconcat ("/lost-work/missing-link/", links[i][0], NULL);

      lw_desk_add_test (path, test_missing_link, links[i]);
    }

  return lw_desk_run_tests ();
}
