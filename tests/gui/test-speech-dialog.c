/* From a dropped sound and typed words to an export. */

#include "dialogs/lw-option-control.h"
#include "dialogs/lw-speech-dialog.h"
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_studio_add_test ("/speech/dropped-text", test_dropped_text, NULL);
  lw_studio_add_test ("/speech/language-is-remembered", test_language_is_remembered, NULL);
  lw_studio_add_test ("/speech/retyped-word", test_retyped_word, NULL);
  lw_studio_add_test ("/speech/track-replaces-made-cues", test_track_replaces_made_cues, NULL);
  lw_studio_add_test ("/speech/typed", test_typed, NULL);

  return lw_studio_run_tests ();
}
