/* The inspector and the Track menu, Export Again, and folders. */

#include <glib/gstdio.h>

#include "dialogs/lw-batch-dialog.h"
#include "dialogs/lw-export-dialog.h"
#include "dialogs/lw-mapping-dialog.h"
#include "edit/lw-cue-edit.h"
#include "lw-studio.h"
#include "timeline/lanes/lw-lane.h"

#define OPEN_TIME 0.375
#define JAW_OF_AA 0.6

static const char *
open_cues (LwStudio *studio)
{
  const char *path = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);

  lw_studio_open (studio, path);
  return path;
}

static double
get_jaw (LwStudio *studio)
{
  return lw_preview_get_pose (studio->preview)->values[LW_ARKIT_JAW_OPEN];
}

static const LwTrack *
get_lanes (LwStudio *studio)
{
  return lw_clip_get_lane_track (studio->clip);
}

static void
test_slider_is_live (LwStudio *studio, gconstpointer data)
{
  GtkWidget *slider;
  double open, width, middle;

  open_cues (studio);
  open = lw_studio_get_weight_at (studio, OPEN_TIME, LW_ARKIT_JAW_OPEN);
  g_assert_cmpfloat (open, >, 0.1);

  slider = lw_find_type (lw_find_name (studio->inspector, "intensity"), GTK_TYPE_SCALE);
  lw_user_await_frame (slider);
  width = gtk_widget_get_width (slider);
  middle = gtk_widget_get_height (slider) / 2.0;

  /* The face follows before the button is let go. */
  lw_user_point (slider, width / 2, middle);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_point (slider, width / 3, middle);
  lw_user_point (slider, width / 4, middle);
  LW_WAIT_UNTIL (get_jaw (studio) < 0.7 * open);
  lw_user_release_button (GDK_BUTTON_PRIMARY);

  lw_studio_choose_from_menu (studio, "Track", "Reset All Settings");
  LW_WAIT_UNTIL (get_jaw (studio) > 0.999 * open);
}

/* In steps, which hold the jaw at the table's value. */
static void
open_stepped (LwStudio *studio, const char *cues)
{
  lw_studio_open (studio, lw_studio_write (studio, "long.tsv", cues));
  lw_clip_set_recipe (studio->clip, "coarticulate", "false");
  lw_studio_settle (studio);
}

/* With only its start in view. */
static void
open_long_clip (LwStudio *studio)
{
  open_stepped (studio, LW_STUDIO_CUES "600\tD\n601\tX\n602\tX\n");
  lw_user_await_frame (studio->timeline);
  lw_viewport_fit (studio->viewport);
  lw_viewport_zoom (studio->viewport, 100, 0);
}

static const LwPreviewBake *
get_bake (LwStudio *studio)
{
  return lw_baker_get_bake (lw_clip_get_baker (studio->clip));
}

/* Each change comes at another stage of the one before: partly baked, or being completed. */
static void
test_long_clip_is_completed (LwStudio *studio, gconstpointer data)
{
  open_long_clip (studio);

  lw_clip_set_recipe (studio->clip, "intensity", "0.9");
  LW_WAIT_UNTIL (get_bake (studio)->is_partial);
  lw_clip_set_recipe (studio->clip, "intensity", "0.7");
  LW_WAIT_UNTIL (lw_baker_is_completing (lw_clip_get_baker (studio->clip)));
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  lw_studio_settle (studio);

  g_assert_false (get_bake (studio)->is_partial);
  g_assert_cmpfloat_with_epsilon (lw_studio_get_weight_at (studio, 600.5, LW_ARKIT_JAW_OPEN),
                                  0.5 * JAW_OF_AA, 1e-6);
}

/* The hand rests before it lets go, so the sound is put in place while the bake is completed. */
static void
test_long_clip_outlasts_drag (LwStudio *studio, gconstpointer data)
{
  lw_studio_write_ramp (studio, "long.wav");
  open_long_clip (studio);

  lw_clip_offset_sound (studio->clip, 0.5, LW_GESTURE_DRAG);
  LW_WAIT_UNTIL (lw_baker_is_completing (lw_clip_get_baker (studio->clip)));
  lw_clip_place_sound (studio->clip);
  lw_studio_settle (studio);

  g_assert_false (get_bake (studio)->is_partial);
}

static void
test_long_clip_is_patched (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GString) cues = g_string_new (NULL);
  g_autoptr (LwDocument) edited = NULL;
  g_autoptr (LwVoice) voice = NULL;

  for (int second = 0; second <= 600; second++)
    g_string_append_printf (cues, "%d\t%s\n", second, second % 2 == 0 ? "X" : "D");
  open_stepped (studio, cues->str);
  lw_user_await_frame (studio->timeline);
  lw_viewport_fit (studio->viewport);

  edited = lw_document_copy (lw_clip_get_document (studio->clip));
  voice = edited->voices->pdata[0];
  edited->voices->pdata[0] =
    lw_voice_overwrite (voice, &(LwCue){ 300, 301, g_intern_string ("D") }, 1);
  lw_clip_edit (studio->clip, edited, "Edit", NULL);

  LW_WAIT_UNTIL (get_bake (studio)->is_patch);
  for (int second = 1; second < 600; second += 299)
    g_assert_cmpfloat_with_epsilon (
      lw_studio_get_weight_at (studio, second + 0.5, LW_ARKIT_JAW_OPEN), JAW_OF_AA, 1e-6);

  lw_studio_settle (studio);
  g_assert_false (get_bake (studio)->is_partial);
}

static void
test_bad_setting_is_undone (LwStudio *studio, gconstpointer data)
{
  open_cues (studio);
  lw_clip_set_recipe (studio->clip, "retarget",
                      lw_studio_write (studio, "m.csv", "source,target\nah,Open\n"));
  lw_studio_dismiss_error (studio, "*m.csv:2: *“ah”*");

  g_assert_false (lw_settings_is_set (lw_clip_get_document (studio->clip)->recipe, "retarget"));
  g_assert_true (lw_rig_is (get_lanes (studio)->rig, "arkit"));
}

static void
add_to_mapping (LwStudio *studio, const char *target)
{
  GtkWidget *dialog;

  lw_user_focus (studio->window);
  lw_studio_choose_from_menu (studio, "Track", "Edit the Rig Mapping…");
  dialog = lw_find_window_soon (LW_TYPE_MAPPING_DIALOG);
  lw_user_focus (dialog);
  lw_user_click_label (dialog, "Add Row");
  lw_user_type (target);
  LW_LEAKS_CHECK_NOW ();
  lw_user_click_label (dialog, "Save and Use…");
  lw_user_choose_file (lw_studio_get_path (studio, "mine.csv"));
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_MAPPING_DIALOG) == NULL);
  lw_studio_settle (studio);
}

static void
test_mapping_table (LwStudio *studio, gconstpointer data)
{
  open_cues (studio);
  lw_clip_set_recipe (studio->clip, "retarget", "vrm");
  lw_studio_settle (studio);

  add_to_mapping (studio, "Gape");
  g_assert_true (lw_rig_is (get_lanes (studio)->rig, "custom"));

  g_assert_cmpfloat (lw_rig_find_target (get_lanes (studio)->rig, "Gape")->weights[LW_VISEME_AA],
                     ==, 1);
  g_assert_cmpfloat (lw_rig_find_target (get_lanes (studio)->rig, "ou")->weights[LW_VISEME_CH], ==,
                     0.5);

  /* Saved again under its name, it changes no setting. With no file there, the chooser does not
   * ask. */
  g_assert_no_errno (g_unlink (lw_studio_get_path (studio, "mine.csv")));
  add_to_mapping (studio, "Yawn");
  g_assert_nonnull (lw_rig_find_target (get_lanes (studio)->rig, "Yawn"));
}

static void
test_place_event (LwStudio *studio, gconstpointer data)
{
  const LwEvent *event;

  open_cues (studio);
  lw_studio_get_weight_at (studio, OPEN_TIME, LW_ARKIT_JAW_OPEN);
  lw_studio_choose_from_menu (studio, "Track", "Place an Event…");
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_type ("door slam");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (get_lanes (studio)->events->len == 1);

  event = get_lanes (studio)->events->pdata[0];
  g_assert_cmpstr (event->name, ==, "door slam");
  g_assert_cmpfloat_with_epsilon (event->time, 0.38, 1e-9); /* the nearest frame */
  g_assert_cmpuint (lw_clip_get_document (studio->clip)->events->len, ==, 1);
}

static void
test_sound_waits_for_its_track (LwStudio *studio, gconstpointer data)
{
  const char *track[] = { lw_studio_write (studio, "second.tsv", LW_STUDIO_CUES), NULL };
  const char *sound[] = { lw_studio_write_ramp (studio, "voice.wav"), NULL };

  open_cues (studio);
  lw_workspace_open (studio->workspace, track, LW_OPEN_IN_PLACE);
  lw_workspace_open (studio->workspace, sound, LW_OPEN_IN_PLACE);
  lw_studio_settle (studio);

  g_assert_cmpstr (lw_clip_get_document (studio->clip)->path, ==, track[0]);
  g_assert_cmpstr (lw_clip_get_sound (studio->clip)->path, ==, sound[0]);
}

static void
test_export_again (LwStudio *studio, gconstpointer data)
{
  const char *source = open_cues (studio);
  const char *path = lw_studio_get_path (studio, "line.tres");
  GtkWidget *dialog = lw_studio_begin_export (studio, "godot");

  lw_user_click (lw_find_name (dialog, "node"));
  lw_user_press ("ctrl+a");
  lw_user_type ("Skull");
  lw_studio_finish_export (studio, dialog, path);

  g_assert_cmpint (g_unlink (path), ==, 0);
  lw_clip_set_recipe (studio->clip, "coarticulate", "false");
  lw_user_focus (studio->window);
  lw_user_press ("ctrl+e");
  LW_WAIT_UNTIL (g_file_test (path, G_FILE_TEST_EXISTS));
  LW_ASSERT_SAME_AS_CLI (path, source, "--no-coarticulate", "--write", "node=Skull");

  /* Another clip is asked about, and starts from the same options. */
  lw_studio_open (studio, lw_studio_write (studio, "other.tsv", LW_STUDIO_CUES));
  lw_user_press ("ctrl+e");
  dialog = lw_find_window_soon (LW_TYPE_EXPORT_DIALOG);
  g_assert_cmpstr (
    lw_settings_get (lw_export_dialog_get_settings (LW_EXPORT_DIALOG (dialog)), "node"), ==,
    "Skull");
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
test_dropped_folder (LwStudio *studio, gconstpointer data)
{
  const char *folder = lw_studio_get_path (studio, "lines");
  const char *source;
  GtkWidget *dialog;

  g_assert_cmpint (g_mkdir_with_parents (lw_studio_get_path (studio, "lines/act"), 0700), ==, 0);
  source = lw_studio_write (studio, "lines/act/good.tsv", LW_STUDIO_CUES);
  lw_studio_write (studio, "lines/bad.tsv", "0\tX\nsoon\tB\n");

  lw_user_drop (studio->window, (const char *const[]){ folder, NULL });
  dialog = lw_find_window_soon (LW_TYPE_BATCH_DIALOG);
  lw_user_focus (dialog);
  lw_user_click (lw_find_action (dialog, "dialog.convert"));
  LW_WAIT_UNTIL (lw_find_label (dialog, "1 written, 1 failed") != NULL);

  g_assert_nonnull (lw_find_label (dialog, "bad.tsv:2: *"));
  g_assert_true (g_file_test (lw_studio_get_path (studio, "lines-unity/lipwright-report.json"),
                              G_FILE_TEST_EXISTS));
  LW_ASSERT_SAME_AS_CLI (lw_studio_get_path (studio, "lines-unity/act/good.anim"), source);
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
test_one_step_each (LwStudio *studio, gconstpointer data)
{
  const LwDocument *opened, *cropped;

  open_cues (studio);
  lw_user_focus (studio->window);
  opened = lw_clip_get_document (studio->clip);
  lw_viewport_set_range (studio->viewport, (LwRange){ 0.25, 0.75 });
  lw_studio_choose_from_menu (studio, "Track", "Crop to the Loop Range");
  LW_WAIT_UNTIL ((cropped = lw_clip_get_document (studio->clip)) != opened);
  g_assert_cmpfloat (lw_document_get_crop (cropped).end, ==, 0.75);

  lw_studio_choose_from_menu (studio, "Track", "Reset All Settings");
  lw_studio_choose_from_menu (studio, "Edit", "Undo Reset All Settings");
  LW_WAIT_UNTIL (lw_clip_get_document (studio->clip) == cropped);
  lw_studio_choose_from_menu (studio, "Edit", "Undo Crop");
  LW_WAIT_UNTIL (lw_clip_get_document (studio->clip) == opened);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* Those that open a file chooser come last, since leaks are not looked for after one. */
  lw_studio_add_test ("/recipe/slider-is-live", test_slider_is_live, NULL);
  lw_studio_add_test ("/recipe/one-step-each", test_one_step_each, NULL);
  lw_studio_add_test ("/recipe/long-clip-is-completed", test_long_clip_is_completed, NULL);
  lw_studio_add_test ("/recipe/long-clip-outlasts-drag", test_long_clip_outlasts_drag, NULL);
  lw_studio_add_test ("/recipe/long-clip-is-patched", test_long_clip_is_patched, NULL);
  lw_studio_add_test ("/recipe/bad-setting-is-undone", test_bad_setting_is_undone, NULL);
  lw_studio_add_test ("/recipe/place-event", test_place_event, NULL);
  lw_studio_add_test ("/recipe/sound-waits-for-its-track", test_sound_waits_for_its_track, NULL);
  lw_studio_add_test ("/recipe/dropped-folder", test_dropped_folder, NULL);
  lw_studio_add_test ("/recipe/mapping-table", test_mapping_table, NULL);
  lw_studio_add_test ("/recipe/export-again", test_export_again, NULL);

  return lw_studio_run_tests ();
}
