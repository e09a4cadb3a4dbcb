/* Putting right, in the inspector, what a reader had to assume or could not know. */

#include "dialogs/lw-option-control.h"
#include "lw-studio.h"

static GtkWidget *
await_control (LwStudio *studio, const char *option)
{
  LW_WAIT_UNTIL (lw_find_name (studio->inspector, option) != NULL);

  return lw_find_name (studio->inspector, option);
}

static void
follow_note (LwStudio *studio, const char *pattern)
{
  LW_WAIT_UNTIL (lw_find_label (studio->inspector, pattern) != NULL);
  lw_user_click_label (gtk_widget_get_parent (lw_find_label (studio->inspector, pattern)),
                       "Change");
}

static void
test_assumed_rate (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwNotes) notes = NULL;

  lw_studio_open (
    studio, lw_studio_write (studio, "cues.dat", "MohoSwitch1\n1 rest\n7 AI\n13 MBP\n25 rest\n"));
  g_assert_cmpfloat (lw_viewport_get_duration (studio->viewport), ==, 1);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.75, LW_ARKIT_JAW_OPEN), <, 0.1);

  follow_note (studio, "*24 fps is assumed*");
  await_control (studio, "fps");
  lw_user_type ("12");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (lw_viewport_get_duration (studio->viewport) == 2);

  notes = lw_clip_dup_notes (studio->clip);
  g_assert_cmpuint (notes->len, ==, 0);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.75, LW_ARKIT_JAW_OPEN), >, 0.1);
}

static void
test_unknown_shape (LwStudio *studio, gconstpointer data)
{
  const char *source =
    lw_studio_write (studio, "cues.tsv", "0\tX\n0.25\tD\n0.5\tgrin\n1\tA\n1.25\tX\n");
  const char *path = lw_studio_get_path (studio, "cues.tres");
  GtkWidget *control;
  GtkWidget *dialog;

  lw_studio_open (studio, source);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.75, LW_ARKIT_MOUTH_SHRUG_LOWER), ==, 0);

  dialog = lw_studio_begin_export (studio, "godot");
  g_assert_nonnull (lw_find_label (dialog, "*“grin” has no viseme*"));
  g_assert_false (gtk_widget_is_sensitive (lw_find_action (dialog, "dialog.export")));
  lw_user_click_label (dialog, "Cancel");
  lw_user_focus (studio->window);

  follow_note (studio, "*“grin” is unknown*");
  control = await_control (studio, "map");
  lw_user_click (control);
  lw_user_click_label (control, "FF: *");
  LW_WAIT_UNTIL (lw_studio_get_weight_at (studio, 0.75, LW_ARKIT_MOUTH_SHRUG_LOWER) > 0.3);

  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "godot"), path);
  LW_ASSERT_SAME_AS_CLI (path, source, "--map", "grin=FF");
}

static LwOptionControl *
show_smooth (LwStudio *studio, const char *page)
{
  lw_inspector_show_page (studio->inspector, page);

  return LW_OPTION_CONTROL (await_control (studio, "smooth"));
}

static void
test_smooth_on_two_pages (LwStudio *studio, gconstpointer data)
{
  LwOptionControl *control;

  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  control = show_smooth (studio, "clean-up");
  gtk_range_set_value (GTK_RANGE (lw_find_type (control, GTK_TYPE_SCALE)), 0.05);
  lw_studio_settle (studio);

  g_assert_true (show_smooth (studio, "timing") != control);
  g_assert_cmpstr (lw_option_control_get_value (show_smooth (studio, "timing")), ==, "0.05");
}

static void
test_tabs_leave_keys (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_user_focus (studio->window);

  lw_user_click (await_control (studio, "intensity"));
  lw_user_click_label (studio->inspector, "Timing");
  lw_user_press ("End");
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) > 1);

  lw_inspector_show_page (studio->inspector, "composer");
  lw_user_click_label (studio->inspector, "Link sides");
  lw_user_click_label (studio->inspector, "Library");
  lw_user_press ("Home");
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) == 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/inspector/assumed-rate", test_assumed_rate, NULL);
  lw_studio_add_test ("/inspector/tabs-leave-keys", test_tabs_leave_keys, NULL);
  lw_studio_add_test ("/inspector/unknown-shape", test_unknown_shape, NULL);
  lw_studio_add_test ("/inspector/smooth-on-two-pages", test_smooth_on_two_pages, NULL);

  return lw_studio_run_tests ();
}
