/* Editing curves by pointer and by key. */

#include "lw-studio.h"
#include "timeline/curves/lw-curve-lane-private.h"

#define KEYS                                                                                       \
  "time,channel,value\n0,jawOpen,0\n0.5,jawOpen,0.8\n2,jawOpen,0.2\n0,mouthClose,0.5\n2,mouthClose,0.5\n"
#define CAPTURE                                                                                    \
  "time,jawOpen,mouthClose\n0,0.1,0.2\n0.1,0.2,0.2\n0.2,0.9,0\n0.3,0.4,0.6\n0.4,0.5,0.6\n"

static LwCurveLane *
find_lane (LwStudio *studio, const char *name)
{
  GtkWidget *lane = lw_find_type (studio->window, LW_TYPE_CURVE_LANE);

  while (!LW_IS_CURVE_LANE (lane) || !g_str_equal (lw_lane_get_title (LW_LANE (lane)), name))
    lane = gtk_widget_get_next_sibling (lane);

  return LW_CURVE_LANE (lane);
}

static LwCurveLane *
open_clip (LwStudio *studio, const char *name, const char *text)
{
  lw_studio_open (studio, lw_studio_write (studio, name, text));
  lw_user_focus (studio->window);
  lw_user_await_frame (studio->window);

  return find_lane (studio, "jawOpen");
}

static void
click (guint button)
{
  lw_user_hold_button (button);
  lw_user_release_button (button);
}

static void
choose (LwCurveLane *lane)
{
  lw_user_point (lane, 60, 16);
  click (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (lane->is_chosen);
  lw_user_await_frame (lane);
}

static void
point_at (LwStudio *studio, LwCurveLane *lane, double time, double value)
{
  lw_user_point (lane, LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, time),
                 lw_value_axis_to_y (_lw_curve_lane_get_plot (lane)->axis, value));
}

static gboolean
has_value (LwCurveLane *lane, double time, double value)
{
  return ABS (lw_channel_sample (lane->plot.curve, time) - value) < 0.02;
}

static const char *
get_last_step (LwStudio *studio)
{
  return lw_history_get_undo_label (lw_clip_get_history (studio->clip));
}

static void
answer (LwStudio *studio,
        const char *text,
        LwCurveLane *lane,
        double time,
        double preview,
        const char *key)
{
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_type (text);
  LW_WAIT_UNTIL (has_value (lane, time, preview));
  lw_user_press (key);
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  lw_user_focus (studio->window);
}

static void
test_keys (LwStudio *studio, gconstpointer data)
{
  LwCurveLane *lane = open_clip (studio, "keys.csv", KEYS);

  choose (lane);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (lane)), >, 100);

  point_at (studio, lane, 0.5, 0.8);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point_at (studio, lane, 0.5, 0.78);
  LW_WAIT_UNTIL (lw_curve_selection_get_keys (lane->selection) != NULL);
  g_assert_null (get_last_step (studio));
  point_at (studio, lane, 0.75, 0.6);
  point_at (studio, lane, 1, 0.5);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (lane->plot.curve->times[1] == 1 && has_value (lane, 1, 0.5));

  lw_user_press ("F2");
  answer (studio, "0,3", lane, 1, 0.3, "Return");
  lw_user_press ("period");
  LW_WAIT_UNTIL (lane->plot.curve->times[1] > 1);
  lw_user_press ("Delete");
  LW_WAIT_UNTIL (lane->plot.curve->n_keys == 2);

  point_at (studio, lane, 1.5, 0.9);
  lw_user_double_click ();
  LW_WAIT_UNTIL (lane->plot.curve->n_keys == 3 && has_value (lane, 1.5, 0.9));

  lw_user_press ("ctrl+c");
  lw_user_press ("Home");
  lw_user_press ("ctrl+v");
  LW_WAIT_UNTIL (has_value (lane, 0, 0.9));

  for (int i = 0; i < 6; i++)
    lw_user_press ("ctrl+z");
  LW_WAIT_UNTIL (get_last_step (studio) == NULL);
  g_assert_true (has_value (lane, 0.5, 0.8));
}

static void
test_range (LwStudio *studio, gconstpointer data)
{
  LwCurveLane *jaw = open_clip (studio, "take.csv", CAPTURE);
  LwCurveLane *mouth = find_lane (studio, "mouthClose");

  choose (jaw);
  lw_user_press ("Down");
  lw_user_press ("Down");
  lw_user_press ("ctrl+Return");
  LW_WAIT_UNTIL (mouth->is_chosen && jaw->is_chosen);
  lw_viewport_set_range (studio->viewport, (LwRange){ 0.15, 0.25 });

  lw_studio_choose_from_menu (studio, "Curves", "Scale*");
  answer (studio, "0.5", jaw, 0.2, 0.45, "Escape");
  g_assert_null (get_last_step (studio));

  lw_studio_choose_from_menu (studio, "Curves", "Bridge");
  LW_WAIT_UNTIL (has_value (jaw, 0.2, 0.3) && has_value (mouth, 0.2, 0.4));
  g_assert_cmpstr (get_last_step (studio), ==, "Bridge Curves");
  g_assert_cmpuint (jaw->plot.curve->n_keys, ==, 5);

  gtk_widget_activate_action (GTK_WIDGET (studio->window), "win.offset-curves-by", "d", 0.2);
  g_assert_true (has_value (jaw, 0.2, 0.5) && has_value (jaw, 0.3, 0.4));
}

static void
test_falloff (LwStudio *studio, gconstpointer data)
{
  LwCurveLane *jaw = open_clip (studio, "take.csv", CAPTURE);

  choose (jaw);
  lw_user_press ("ctrl+bracketright");
  lw_user_press ("ctrl+bracketright");
  LW_WAIT_UNTIL (lw_editor_get_falloff (lw_lane_get_editor (LW_LANE (jaw))) == 0.2);

  point_at (studio, jaw, 0.2, 0.9);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point_at (studio, jaw, 0.2, 0.8);
  point_at (studio, jaw, 0.2, 0.7);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (has_value (jaw, 0.2, 0.7));
  g_assert_true (has_value (jaw, 0.1, 0.1) && has_value (jaw, 0.3, 0.3)
                 && has_value (jaw, 0.4, 0.5));
}

static void
test_baked (LwStudio *studio, gconstpointer data)
{
  LwCurveLane *lane = open_clip (studio, "cues.tsv", LW_STUDIO_CUES);
  double open = lw_studio_get_weight_at (studio, 0.3, LW_ARKIT_JAW_OPEN);

  g_assert_null (lane->plot.curve);
  point_at (studio, lane, 0.6, 0.2);
  lw_user_double_click ();
  LW_WAIT_UNTIL (lw_find_label (studio->window, "1 baked curve*Make Curves Editable") != NULL);
  g_assert_cmpfloat_with_epsilon (lw_viewport_get_playhead (studio->viewport), 0.6, 0.02);

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "make-curves-editable", NULL);
  g_assert_true (lw_workspace_is_busy (studio->workspace));
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "cancel", NULL);
  g_assert_false (lw_workspace_is_busy (studio->workspace));

  lw_studio_choose_from_menu (studio, "Curves", "Make Curves Editable");
  LW_WAIT_UNTIL (lane->plot.curve != NULL);
  lw_studio_settle (studio);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.3, LW_ARKIT_JAW_OPEN), ==, open);

  lw_user_press ("ctrl+z");
  LW_WAIT_UNTIL (lane->plot.curve == NULL);
}

static LwDocument *
dup_made_editable (LwStudio *studio)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "make-curves-editable", NULL);
  lw_studio_settle (studio);

  return lw_document_ref (lw_clip_get_document (studio->clip));
}

static void
test_baked_before_sound_is_in (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwDocument) patient = NULL;
  g_autoptr (LwDocument) hasty = NULL;

  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_clip_set_recipe (studio->clip, "gestures", "true");
  lw_studio_open (studio, lw_studio_write_ramp (studio, "line.wav"));
  patient = dup_made_editable (studio);

  lw_clip_undo (studio->clip);
  lw_clip_undo (studio->clip);
  lw_clip_redo (studio->clip);
  g_assert_null (lw_clip_get_sound (studio->clip));
  hasty = dup_made_editable (studio);

  g_assert_cmpuint (hasty->channels->len, ==, patient->channels->len);
  for (guint i = 0; i < hasty->channels->len; i++)
    g_assert_true (g_bytes_equal (((const LwChannel *) hasty->channels->pdata[i])->value_bytes,
                                  ((const LwChannel *) patient->channels->pdata[i])->value_bytes));
}

static void
test_last_lane (LwStudio *studio, gconstpointer data)
{
  LwCurveLane *lane;
  GtkAdjustment *scroll;

  open_clip (studio, "take.csv", CAPTURE);
  lane = find_lane (studio, "mouthClose");
  scroll = gtk_scrollable_get_vadjustment (
    GTK_SCROLLABLE (gtk_widget_get_ancestor (GTK_WIDGET (lane), GTK_TYPE_VIEWPORT)));

  /* Leaves the lanes just their room, so that the last one grows out of view. */
  gtk_paned_set_position (lw_studio_get_rows (studio),
                          gtk_paned_get_position (lw_studio_get_rows (studio))
                            + (int) gtk_adjustment_get_page_size (scroll) - 130);
  lw_user_await_frame (lane);
  choose (lane);
  LW_WAIT_UNTIL (gtk_adjustment_get_value (scroll) > 50);

  /* The next clip starts with the Edit menu on its cues. */
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), "select-all"));
}

/* Live Link Face's column for the jaw's right feeds the lane of its left. */
static void
test_exchanged_side (LwStudio *studio, gconstpointer data)
{
  GActionGroup *actions = G_ACTION_GROUP (studio->window);

  lw_studio_open (studio,
                  lw_studio_write (studio, "take.csv",
                                   "Timecode,BlendShapeCount,JawRight,JawLeft\n"
                                   "00:00:00:40.000,2,0.25,0.75\n00:00:00:42.000,2,0.25,0.75\n"));
  g_action_group_activate_action (actions, "choose-curves", g_variant_new_string ("JawLeft"));
  g_action_group_activate_action (actions, "scale-curves-by", g_variant_new_double (2));
  lw_studio_settle (studio);

  g_assert_true (has_value (find_lane (studio, "JawLeft"), 0, 0.5));
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0, LW_ARKIT_JAW_LEFT), ==, 0.5);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0, LW_ARKIT_JAW_RIGHT), ==, 0.75);
}

static void
test_mapped_angle (LwStudio *studio, gconstpointer data)
{
  GActionGroup *actions = G_ACTION_GROUP (studio->window);

  open_clip (studio, "take.csv", "time,jawOpen,HeadYaw\n0,0,0\n1,1,0.25\n");
  lw_clip_set_recipe (
    studio->clip, "retarget",
    lw_studio_write (studio, "map.csv", "source,target,weight\nHeadYaw,HeadYaw,-1\n"));
  lw_studio_settle (studio);
  g_action_group_activate_action (actions, "choose-curves", g_variant_new_string ("HeadYaw"));
  g_action_group_activate_action (actions, "scale-curves-by", g_variant_new_double (2));
  LW_WAIT_UNTIL (lw_find_label (studio->window, "The mapping turns the angles*") != NULL);
}

/* The take has 10 frames a second. */
static void
test_times_in_frames (LwStudio *studio, gconstpointer data)
{
  GActionGroup *actions = G_ACTION_GROUP (studio->window);
  LwEditor *editor = lw_lane_get_editor (LW_LANE (open_clip (studio, "take.csv", CAPTURE)));
  GtkEditable *field;
  GtkWidget *dialog;

  lw_viewport_set_time_display (studio->viewport, LW_TIME_FRAMES);
  g_action_group_activate_action (actions, "choose-curves", g_variant_new_string ("jawOpen"));
  g_action_group_activate_action (actions, "graph-editor", NULL);
  lw_user_await_frame (studio->window);
  field = GTK_EDITABLE (lw_find_type (studio->timeline, GTK_TYPE_SPIN_BUTTON));
  gtk_editable_set_text (field, "3");
  gtk_spin_button_update (GTK_SPIN_BUTTON (field));
  g_assert_cmpfloat_with_epsilon (lw_editor_get_falloff (editor), 0.3, 1e-9);
  g_assert_cmpstr (gtk_editable_get_text (field), ==, "3 f");

  g_action_group_activate_action (actions, "smooth-curves", NULL);
  dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_nonnull (lw_find_label (dialog, "Frames"));
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (lw_find_type (dialog, GTK_TYPE_ENTRY))), ==,
                   "0.3");
  gtk_window_close (GTK_WINDOW (dialog));

  lw_viewport_set_time_display (studio->viewport, LW_TIME_CLOCK);
  g_assert_cmpstr (gtk_editable_get_text (field), ==, "0.30 s");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/curve-editing/keys", test_keys, NULL);
  lw_studio_add_test ("/curve-editing/last-lane", test_last_lane, NULL);
  lw_studio_add_test ("/curve-editing/exchanged-side", test_exchanged_side, NULL);
  lw_studio_add_test ("/curve-editing/mapped-angle", test_mapped_angle, NULL);
  lw_studio_add_test ("/curve-editing/times-in-frames", test_times_in_frames, NULL);
  lw_studio_add_test ("/curve-editing/range", test_range, NULL);
  lw_studio_add_test ("/curve-editing/falloff", test_falloff, NULL);
  lw_studio_add_test ("/curve-editing/baked", test_baked, NULL);
  lw_studio_add_test ("/curve-editing/baked-before-sound", test_baked_before_sound_is_in, NULL);

  return lw_studio_run_tests ();
}
