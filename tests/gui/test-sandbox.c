/* Asking for a sound that a Flatpak's sandbox hides. */

#include <glib/gstdio.h>

#include "files/lw-project-file.h"
#include "lw-studio.h"

#define NAMING_CUES(sound)                                                                         \
  "{\"metadata\": {\"soundFile\": \"" sound "\", \"duration\": 1},"                                \
  " \"mouthCues\": [{\"start\": 0, \"end\": 1, \"value\": \"D\"}]}"

/* Puts @text where the document portal would show a file, which is alone in its folder. */
static char *
write_alone (const char *name, const char *text)
{
  g_autofree char *folder = g_build_filename (g_get_user_runtime_dir (), "doc", "1a2b3c4d", NULL);
  char *path = g_build_filename (folder, name, NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));

  return path;
}

static GtkWidget *
await_question (const char *pattern)
{
  GtkWidget *dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);

  lw_user_focus (dialog);
  g_assert_nonnull (lw_find_label (dialog, pattern));

  return dialog;
}

static void
test_nothing_hidden (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write (studio, "near.json", NAMING_CUES ("line.wav")));
  g_assert_null (lw_find_window (ADW_TYPE_MESSAGE_DIALOG));
}

static void
test_named (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write (studio, "far.json", NAMING_CUES ("/unseen/a&b.wav")));
  await_question ("*cannot see “a&b.wav”*");

  lw_studio_open (studio, lw_studio_write_ramp (studio, "ramp.wav"));
  g_assert_null (lw_find_window (ADW_TYPE_MESSAGE_DIALOG));
}

static void
test_hidden_file (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  g_autoptr (GFile) file = g_file_new_for_path (lw_studio_get_path (studio, "a&b.tsv"));

  g_list_store_append (files, file);
  lw_window_open_files (studio->window, G_LIST_MODEL (files), FALSE);
  lw_studio_dismiss_error (studio, "*sandbox, and cannot see “*/a&b.tsv”*");
}

static void
test_project (LwStudio *studio, gconstpointer data)
{
  g_autofree char *sound = write_alone ("line.wav", "");
  const char *project = lw_studio_get_path (studio, "line.lipwright");
  g_autoptr (LwDocument) document = NULL;

  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  document = lw_document_copy (lw_clip_get_document (studio->clip));
  document->sound_path = g_strdup (sound);
  g_assert_true (lw_project_file_write (document, project, NULL));
  g_assert_no_errno (g_remove (sound));

  lw_studio_open (studio, project);
  await_question ("*cannot see “line.wav”*");

  /* No error lies under the question, which goes with its document. */
  lw_workspace_close_all (studio->workspace);
  g_assert_null (lw_find_window (ADW_TYPE_MESSAGE_DIALOG));
}

static void
test_lone_track (LwStudio *studio, gconstpointer data)
{
  g_autofree char *track = write_alone ("cues.tsv", LW_STUDIO_CUES);
  const char *sound = lw_studio_write_ramp (studio, "cues.wav");

  /* In a folder with nothing to select, GTK's own chooser is slow to enable its button. */
  g_free (write_alone ("other.wav", ""));

  lw_studio_open (studio, track);
  await_question ("*hides the files beside this track*");
  LW_LEAKS_CHECK_NOW ();
  lw_user_press ("Return");
  lw_user_choose_file (sound);

  LW_WAIT_UNTIL (lw_clip_get_sound (studio->clip) != NULL);
  g_assert_cmpstr (lw_clip_get_document (studio->clip)->sound_path, ==, sound);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("FLATPAK_ID", "org.lipwright.Lipwright", TRUE);

  /* The one that opens a file chooser comes last, since leaks are not looked for after one. */
  lw_studio_add_test ("/sandbox/nothing-hidden", test_nothing_hidden, NULL);
  lw_studio_add_test ("/sandbox/named", test_named, NULL);
  lw_studio_add_test ("/sandbox/hidden-file", test_hidden_file, NULL);
  lw_studio_add_test ("/sandbox/project", test_project, NULL);
  lw_studio_add_test ("/sandbox/lone-track", test_lone_track, NULL);

  return lw_studio_run_tests ();
}
