/* Putting right, in the inspector, what a reader had to assume or could not know. */

#include "dialogs/lw-option-control.h"
#include "inspector/lw-groups.h"
#include "lw-studio.h"
#include "model/lw-recipe.h"
#include "timeline/lanes/lw-mark-lane.h"

#define TAKE "time,jawOpen\n0,0\n0.5,1\n1,0\n"
#define MOHO "MohoSwitch1\n1 rest\n7 AI\n13 MBP\n25 rest\n"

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
  lw_user_click_label (studio->inspector, pattern);
}

static void
test_assumed_rate (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwNotes) notes = NULL;

  lw_studio_open (studio, lw_studio_write (studio, "cues.dat", MOHO));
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

  LW_WAIT_UNTIL (lw_find_label (studio->inspector, "*“grin” is unknown*") != NULL);
  lw_user_click (lw_find_action (studio->inspector, "inspector.show-option"));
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

  lw_studio_open (studio, lw_studio_write (studio, "take.csv", TAKE));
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
  lw_user_click_label (studio->inspector, "Face");
  lw_user_press ("End");
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) > 1);

  lw_inspector_show_page (studio->inspector, "composer");
  lw_user_click_label (studio->inspector, "Link sides");
  lw_user_click_label (studio->inspector, "Speech");
  lw_user_press ("Home");
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) == 0);
}

static const char *
get_setting (LwStudio *studio, const char *option)
{
  const LwSettings *recipe = lw_clip_get_document (studio->clip)->recipe;

  return lw_settings_is_set (recipe, option) ? lw_settings_get (recipe, option) : NULL;
}

static void
show_option (LwStudio *studio, const char *option)
{
  gtk_widget_activate_action (GTK_WIDGET (studio->inspector), "inspector.show-option", "s", option);
}

static GtkEditable *
await_field (LwStudio *studio, const char *option)
{
  show_option (studio, option);

  return GTK_EDITABLE (lw_find_type (await_control (studio, option), GTK_TYPE_ENTRY));
}

static void
test_numbers (LwStudio *studio, gconstpointer data)
{
  static const struct
  {
    LwTimeDisplay display;
    const char *option, *typed, *value, *shown;
  } rows[] = {
    { LW_TIME_CLOCK, "intensity", "3", "3", "3.00" }, /* past the slider's end */
    { LW_TIME_CLOCK, "intensity", "9", "3", "9" },
    { LW_TIME_CLOCK, "intensity", "", NULL, "1.00" },
    { LW_TIME_CLOCK, "lag", "-0,125 s", "-0.125", "-0.125 s" },
    { LW_TIME_FRAMES, "lag", "6", "0.25", "6 f" },
    { LW_TIME_FRAMES, "lag", "1 s", "0.25", "1 s" },
    { LW_TIME_FRAMES, "min-hold", "3f", "0.125", "3 f" },
    { LW_TIME_FRAMES, "step", "2", "2", "2" },
  };
  GtkEditable *field;

  lw_studio_open (studio, lw_studio_write (studio, "cues.dat", MOHO));
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      lw_viewport_set_time_display (studio->viewport, rows[i].display);
      field = await_field (studio, rows[i].option);
      gtk_editable_set_text (field, rows[i].typed);
      g_signal_emit_by_name (field, "activate");
      lw_studio_settle (studio);

      g_assert_cmpstr (get_setting (studio, rows[i].option), ==, rows[i].value);
      g_assert_cmpstr (gtk_editable_get_text (field), ==, rows[i].shown);
    }

  /* What a field has rounded is not taken for typed. */
  lw_clip_set_recipe (studio->clip, "min-hold", "0.123456");
  field = await_field (studio, "min-hold");
  g_signal_emit_by_name (field, "activate");
  g_assert_cmpstr (get_setting (studio, "min-hold"), ==, "0.123456");

  lw_user_click (lw_find_type (field, GTK_TYPE_IMAGE));
  LW_WAIT_UNTIL (get_setting (studio, "min-hold") == NULL);
}

static void
test_pairs (LwStudio *studio, gconstpointer data)
{
  GtkWidget *table;

  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_user_focus (studio->window);
  lw_clip_set_recipe (studio->clip, "gain", "mouthClose=2");
  show_option (studio, "gain");
  table = await_control (studio, "gain");

  lw_user_click (lw_find_type (table, GTK_TYPE_BUTTON));
  lw_user_type ("jawOpen\t0,5");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (g_strcmp0 (get_setting (studio, "gain"), "mouthClose=2, jawOpen=0.5") == 0);

  lw_user_type ("\t0.1");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (g_strcmp0 (get_setting (studio, "offset"), "jawOpen=0.1") == 0);

  lw_user_click (
    lw_find_type (gtk_widget_get_parent (lw_find_type (table, GTK_TYPE_ENTRY)), GTK_TYPE_BUTTON));
  LW_WAIT_UNTIL (g_strcmp0 (get_setting (studio, "gain"), "jawOpen=0.5") == 0);

  lw_clip_undo (studio->clip);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (lw_find_type (table, GTK_TYPE_ENTRY))), ==,
                   "mouthClose");
}

static void
test_repair_and_layer (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GString) take = g_string_new ("time,jawOpen,mouthClose,browInnerUp\n");
  GtkWidget *marks;

  for (int i = 0; i < 200; i++)
    g_string_append_printf (take, "%d.%02d,0.4%d,0,0.%d\n", i / 50, i % 50 * 2, i % 2,
                            i == 50 || i == 150 ? 9 : 1);
  lw_studio_open (studio, lw_studio_write (studio, "take.csv", take->str));
  lw_user_focus (studio->window);
  g_assert_null (lw_find_type (studio->window, LW_TYPE_MARK_LANE));

  lw_clip_set_recipe (studio->clip, "repair", "true");
  LW_WAIT_UNTIL ((marks = lw_find_type (studio->window, LW_TYPE_MARK_LANE)) != NULL);
  lw_user_press ("alt+Right");
  LW_WAIT_UNTIL (G_APPROX_VALUE (lw_viewport_get_playhead (studio->viewport), 1, 1e-3));

  lw_user_point (marks, LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, 3) + 4, 8);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (G_APPROX_VALUE (lw_viewport_get_playhead (studio->viewport), 3, 1e-3));

  gtk_widget_activate_action (marks, "win.seal-lips", NULL);
  LW_WAIT_UNTIL (lw_studio_get_weight_at (studio, 3, LW_ARKIT_JAW_OPEN) < 0.04);
  gtk_widget_activate_action (marks, "win.mute-corrections", NULL);
  LW_WAIT_UNTIL (lw_studio_get_weight_at (studio, 3, LW_ARKIT_JAW_OPEN) > 0.39);
  gtk_widget_activate_action (marks, "win.clear-corrections", NULL);
  g_assert_null (lw_clip_get_document (studio->clip)->corrections);
}

static void
test_note_leads_to_place (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", "0\tX\n0.25\tD\n0.75\tB\n"));
  g_assert_nonnull (lw_find_label (studio->inspector, "Notes (1)"));

  follow_note (studio, "No rest closes*");
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) == 0.75);
}

static void
test_what_applies (LwStudio *studio, gconstpointer data)
{
  static const struct
  {
    const char *page, *title;
  } pages[] = {
    { "mouth", "Style" },
    { "timing", "Minimum hold" },
    { "rig", "Edit the Rig*" },
    { "clean-up", "Mirror" },
    { "gestures", "Auto gest*" },
    { "character", "Choose a Model…" },
    { "library", "Apply a File…" },
    { "composer", "Link sides" },
    { "files", "take.csv, read as*" },
    { "notes", "Nothing was*" },
  };
  g_autoptr (LwSettings) recipe = lw_recipe_new ();

  lw_studio_open (studio, lw_studio_write (studio, "take.csv", TAKE));
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      lw_inspector_show_page (studio->inspector, pages[i].page);
      LW_WAIT_UNTIL (lw_find_label (studio->inspector, pages[i].title) != NULL);
    }
  lw_inspector_show_page (studio->inspector, "mouth");
  g_assert_null (lw_find_name (studio->inspector, "coarticulate"));

  /* A voice is chosen in its lane; this capture has no shapes to map. */
  for (guint i = 0; i < lw_settings_get_n_options (recipe); i++)
    {
      const char *name = lw_settings_get_option (recipe, i)->name;

      if (!g_str_equal (name, "voice") && !g_str_equal (name, "map"))
        g_assert_nonnull (lw_group_find_for_option (studio->clip, name));
    }

  /* The next clip keeps the tab and the folds, though it has a note. */
  lw_inspector_show_page (studio->inspector, "key-reduction");
  lw_studio_open (studio, lw_studio_write (studio, "cues.dat", MOHO));
  await_control (studio, "epsilon");
  g_assert_null (lw_find_label (studio->inspector, "Capture*"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/inspector/assumed-rate", test_assumed_rate, NULL);
  lw_studio_add_test ("/inspector/tabs-leave-keys", test_tabs_leave_keys, NULL);
  lw_studio_add_test ("/inspector/smooth-on-two-pages", test_smooth_on_two_pages, NULL);
  lw_studio_add_test ("/inspector/numbers", test_numbers, NULL);
  lw_studio_add_test ("/inspector/pairs", test_pairs, NULL);
  lw_studio_add_test ("/inspector/repair-and-layer", test_repair_and_layer, NULL);
  lw_studio_add_test ("/inspector/note-leads-to-place", test_note_leads_to_place, NULL);
  lw_studio_add_test ("/inspector/what-applies", test_what_applies, NULL);

  /* It opens a file chooser, after which leaks are not looked for. */
  lw_studio_add_test ("/inspector/unknown-shape", test_unknown_shape, NULL);

  return lw_studio_run_tests ();
}
