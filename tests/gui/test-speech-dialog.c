/* From a dropped sound and typed words to an export. */

#include <glib/gstdio.h>

#include "dialogs/lw-export-dialog.h"
#include "dialogs/lw-option-control.h"
#include "dialogs/lw-speech-dialog.h"
#include "edit/lw-apply-speech.h"
#include "lw-preferences.h"
#include "lw-ramp.h"
#include "lw-studio.h"
#include "timeline/cues/lw-word-lane.h"

static const LwVoice *
get_voice (LwStudio *studio)
{
  return lw_document_get_active_voice (lw_clip_get_document (studio->clip), NULL);
}

static GtkWidget *
await_dialog (void)
{
  GtkWidget *dialog = lw_find_window_soon (LW_TYPE_SPEECH_DIALOG);

  lw_user_focus (dialog);
  return dialog;
}

static void
finish (LwStudio *studio)
{
  lw_user_press ("ctrl+Return");
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_SPEECH_DIALOG) == NULL);
  lw_studio_settle (studio);
  lw_user_focus (studio->window);
}

static const char *
get_shape (LwStudio *studio, double time)
{
  return lw_voice_get_cue (get_voice (studio), lw_voice_find_cue (get_voice (studio), time))->shape;
}

static void
test_typed (LwStudio *studio, gconstpointer data)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *sound =
    g_build_filename (shared != NULL ? shared : "", "samples", "cues", "lame.wav", NULL);
  const char *exported = lw_studio_get_path (studio, "lame.pgo");
  g_autofree char *text = NULL;

  if (shared == NULL)
    {
      g_test_skip ("needs the shared samples ");
      return;
    }

  LW_STUDIO_DROP (studio, sound);
  lw_user_click_label (studio->timeline, "Make Cues from the Sound…");
  await_dialog ();
  lw_user_type ("Oh, that is so lame. You will pay for your use of inappropriate dialog!");
  finish (studio);

  /* Papagayo's own file has the vowel of "pay" from 2.33 to 2.5 s. */
  g_assert_cmpuint (get_voice (studio)->script[LW_SCRIPT_WORDS]->len, ==, 14);
  g_assert_cmpstr (get_shape (studio, 2.4), ==, "EY");

  /* A cue that was changed by hand outlasts another analysis, which is one step. */
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "seek",
                                  g_variant_new_double (2.4));
  lw_user_press ("ctrl+Right");
  lw_user_press ("f");
  LW_WAIT_UNTIL (g_str_equal (get_shape (studio, 2.4), "F"));
  lw_user_press ("ctrl+a");
  lw_studio_choose_from_menu (studio, "Cues", "Make Cues from the Sound…");
  await_dialog ();
  finish (studio);
  g_assert_cmpstr (get_shape (studio, 2.4), ==, "F");
  g_assert_cmpuint (get_voice (studio)->script[LW_SCRIPT_WORDS]->len, ==, 14);
  lw_studio_choose_from_menu (studio, "Edit", "Undo Make Cues");
  lw_studio_choose_from_menu (studio, "Edit", "Undo Change Shape");

  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "papagayo"), exported);
  g_assert_true (g_file_get_contents (exported, &text, NULL, NULL));
  g_assert_true (
    g_pattern_match_simple ("*lame.wav\n*\t\t\tlame. * L\n* MBP\n*\t\t\tpay * MBP\n* E\n*", text));
}

static void
test_dropped_text (LwStudio *studio, gconstpointer data)
{
  g_autofree char *text = NULL;
  GtkWidget *dialog, *view;

  lw_user_drop (studio->window,
                (const char *const[]){
                  lw_studio_write_ramp (studio, "line.wav"),
                  lw_studio_write (studio, "script.txt", "Hello <there> & Zo\xeb"), NULL });
  dialog = await_dialog ();
  g_assert_nonnull (lw_find_label (dialog, "*not valid UTF-8*"));
  gtk_editable_set_text (
    GTK_EDITABLE (lw_find_type (lw_find_name (dialog, "encoding"), GTK_TYPE_ENTRY)), "CP1252");

  view = lw_find_type (dialog, GTK_TYPE_TEXT_VIEW);
  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "text", &text, NULL);
  g_assert_cmpstr (text, ==, "Hello <there> & Zoë");

  /* Closing at once leaves the work no time to land. */
  lw_speech_dialog_start (LW_SPEECH_DIALOG (gtk_widget_get_root (view)));
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (view)));
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_SPEECH_DIALOG) == NULL);
  g_assert_null (get_voice (studio));
}

static void
test_track_replaces_made_cues (LwStudio *studio, gconstpointer data)
{
  const char *const track[] = { lw_studio_write (studio, "other.tsv", LW_STUDIO_CUES), NULL };

  lw_studio_open (studio, lw_studio_write_ramp (studio, "line.wav"));
  g_assert_false (lw_workspace_would_replace (studio->workspace, track, LW_MODEL_AS_CHARACTER));

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "make-cues-from",
                                  g_variant_new_string ("Hello"));
  LW_WAIT_UNTIL (get_voice (studio) != NULL);
  g_assert_true (lw_workspace_would_replace (studio->workspace, track, LW_MODEL_AS_CHARACTER));
}

static void
test_retyped_word (LwStudio *studio, gconstpointer data)
{
  g_autofree char *text = NULL;
  GtkWidget *view;

  lw_studio_write_ramp (studio, "line.wav");
  lw_studio_open (
    studio,
    lw_studio_write (
      studio, "line.pgo",
      "lipsync version 1\nline.wav\n10\n12\n1\n\tAda\n\tOh my\n\t1\n\t\tOh my\n\t\t2\n\t\t9\n\t\t2\n"
      "\t\t\tOh 2 4 1\n\t\t\t\t2 O\n\t\t\tmy 6 9 2\n\t\t\t\t6 MBP\n\t\t\t\t7 AI\n"));
  lw_user_focus (studio->window);
  lw_user_await_frame (studio->window);
  lw_user_point (lw_find_type (studio->window, LW_TYPE_WORD_LANE),
                 LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, 0.8), 12);
  lw_user_double_click ();
  LW_WAIT_UNTIL (GTK_IS_TEXT (gtk_root_get_focus (GTK_ROOT (studio->window))));
  lw_user_type ("me");
  lw_user_press ("ctrl+Return");

  view = lw_find_type (await_dialog (), GTK_TYPE_TEXT_VIEW);
  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "text", &text, NULL);
  g_assert_cmpstr (text, ==, "me");
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (view)));
}

static LwOptionControl *
open_language (LwStudio *studio)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "make-cues", NULL);
  return LW_OPTION_CONTROL (lw_find_name (await_dialog (), "language"));
}

static void
test_language_is_remembered (LwStudio *studio, gconstpointer data)
{
  LwOptionControl *control;

  lw_studio_open (studio, lw_studio_write_ramp (studio, "line.wav"));
  control = open_language (studio);
  g_assert_null (lw_option_control_get_value (control));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (lw_find_type (control, GTK_TYPE_DROP_DOWN)), 2);
  finish (studio);

  control = open_language (studio);
  g_assert_nonnull (lw_find_label (control, "Albanian"));
  g_assert_cmpstr (lw_option_control_get_value (control), ==, "sq");
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (control))));
  g_settings_reset (lw_preferences_get (), "transcript-language");
}

static const char *
get_demo_sound (void)
{
  return g_test_get_filename (G_TEST_DIST, "..", "..", "resources", "demo", "demo.ogg", NULL);
}

static void
assert_script (LwStudio *studio, const char *expected)
{
  g_autofree char *script = lw_document_dup_script (lw_clip_get_document (studio->clip));

  g_assert_cmpstr (script, ==, expected);
}

static void
test_subtitles (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, get_demo_sound ());
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "make-cues", NULL);
  lw_speech_dialog_load_text (
    LW_SPEECH_DIALOG (await_dialog ()),
    lw_studio_write (
      studio, "words.vtt",
      "WEBVTT\n\n00:00.900 --> 00:02.900\n<v Ann>Hello!</v> <v Bob>I am Lipwright.\n"));
  finish (studio);

  assert_script (studio, "Ann: Hello!\nBob: I am Lipwright.");
}

#define OPENING "ANN: Hello!\nI am Lipwright.\nBOB: Bring me a voice, and watch my lips move.\n"

static void
test_two_names (LwStudio *studio, gconstpointer data)
{
  GActionGroup *actions = G_ACTION_GROUP (studio->window);
  const char *project = lw_studio_get_path (studio, "scene.lipwright");
  const char *ann = lw_studio_get_path (studio, "scene-ANN.dat");
  const char *bob = lw_studio_get_path (studio, "scene-BOB.dat");
  const LwScriptItem *last;
  GtkWidget *button;

  LW_STUDIO_DROP (studio, get_demo_sound ());
  g_action_group_activate_action (actions, "make-cues", NULL);
  lw_speech_dialog_set_text (LW_SPEECH_DIALOG (await_dialog ()), OPENING "Ann: Pretty fun, right?");
  finish (studio);
  assert_script (studio, OPENING "ANN: Pretty fun, right?");

  last = lw_voice_get_script_item (get_voice (studio), LW_SCRIPT_PHRASES, 2);
  lw_cue_selection_select (lw_timeline_get_cue_selection (studio->timeline), 0,
                           (LwRange){ last->start, last->end }, LW_SELECT_ONLY);
  lw_studio_choose_from_menu (studio, "Cues", "Move to Voice…");
  lw_user_click_label (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG), "Move");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  assert_script (studio, OPENING "Pretty fun, right?");

  /* The dialog starts from the script, names and all. */
  lw_cue_selection_select (lw_timeline_get_cue_selection (studio->timeline), 0, (LwRange){ 0 },
                           LW_SELECT_ONLY);
  g_action_group_activate_action (actions, "make-cues", NULL);
  await_dialog ();
  finish (studio);
  assert_script (studio, OPENING "Pretty fun, right?");
  g_action_group_activate_action (actions, "save-to", g_variant_new_string (project));
  lw_studio_settle (studio);

  button = lw_find_action (lw_studio_begin_export (studio, "moho"), "dialog.export");
  LW_WAIT_UNTIL (gtk_widget_is_sensitive (button));
  LW_LEAKS_CHECK_NOW ();
  lw_user_click (button);
  lw_user_choose_file (lw_studio_get_path (studio, "scene.dat"));
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);
  LW_ASSERT_SAME_AS_CLI (ann, project, "--voice", "ANN");

  g_assert_cmpint (g_remove (bob), ==, 0);
  g_action_group_activate_action (actions, "export-again", NULL);
  LW_WAIT_UNTIL (g_file_test (bob, G_FILE_TEST_EXISTS));
  LW_ASSERT_SAME_AS_CLI (bob, project, "--voice", "BOB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_studio_add_test ("/speech/dropped-text", test_dropped_text, NULL);
  lw_studio_add_test ("/speech/language-is-remembered", test_language_is_remembered, NULL);
  lw_studio_add_test ("/speech/retyped-word", test_retyped_word, NULL);
  lw_studio_add_test ("/speech/track-replaces-made-cues", test_track_replaces_made_cues, NULL);
  lw_studio_add_test ("/speech/subtitles", test_subtitles, NULL);
  lw_studio_add_test ("/speech/typed", test_typed, NULL);
  lw_studio_add_test ("/speech/two-names", test_two_names, NULL);

  return lw_studio_run_tests ();
}
