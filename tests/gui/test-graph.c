/* The graph editor, and cleaning a take from its repair to its export. */

#include "bake/curves/lw-mix.h"
#include "lw-studio.h"
#include "model/lw-correction.h"
#include "timeline/graph/lw-graph-private.h"

#define FPS 30
#define N_FRAMES 61
#define BLINK_FRAME 12
#define SPIKE_FRAME 20

/* A pointer is a pixel or two off. */
#define NEARLY 0.02

/* Two seconds of a steady mouth, with a blink that stops short and a spike in the brow. */
static const char *
write_take (LwStudio *studio, const char *name, double jaw)
{
  static const double blink[] = { 0.74, 0.6, 0.3, 0.1 };
  g_autoptr (GString) text =
    g_string_new ("time,jawOpen,mouthFunnel,eyeBlinkLeft,eyeBlinkRight,browInnerUp\n");

  for (int frame = 0; frame < N_FRAMES; frame++)
    {
      gsize distance = ABS (frame - BLINK_FRAME);
      double lid = distance < G_N_ELEMENTS (blink) ? blink[distance] : 0.02;

      g_string_append_printf (text, "%.6f,%g,0.1,%g,%g,%g\n", (double) frame / FPS, jaw, lid, lid,
                              frame == SPIKE_FRAME ? 0.9 : 0.1);
    }

  return lw_studio_write (studio, name, text->str);
}

static void
activate (LwStudio *studio, const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), action, parameter);
}

static LwGraph *
open_graph (LwStudio *studio, const char *path, const char *curves)
{
  lw_studio_open (studio, path);
  lw_user_focus (studio->window);
  lw_user_press ("ctrl+g");
  LW_WAIT_UNTIL (lw_timeline_get_graph (studio->timeline) != NULL);
  activate (studio, "choose-curves", g_variant_new_string (curves));
  lw_user_await_frame (studio->window);

  return lw_timeline_get_graph (studio->timeline);
}

static void
point_at (LwStudio *studio, double time, double weight)
{
  LwGraph *graph = lw_timeline_get_graph (studio->timeline);

  lw_user_point (graph, LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, time),
                 lw_value_axis_to_y (_lw_graph_get_axis (graph, LW_AXIS_WEIGHTS), weight));
}

static void
hold_and_move (LwStudio *studio, double time, double weight, double to_time, double to_weight)
{
  point_at (studio, time, weight);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point_at (studio, (time + to_time) / 2, (weight + to_weight) / 2);
  point_at (studio, to_time, to_weight);
}

static double
sample (const GPtrArray *channels, const char *name, int frame)
{
  return lw_channel_sample (channels->pdata[lw_channel_array_find (channels, name)],
                            (double) frame / FPS);
}

static gboolean
take_has (LwStudio *studio, const char *name, int frame, double weight)
{
  return ABS (sample (lw_clip_get_document (studio->clip)->channels, name, frame) - weight)
         < NEARLY;
}

static const char *
get_last_step (LwStudio *studio)
{
  return lw_history_get_undo_label (lw_clip_get_history (studio->clip));
}

static void
test_take (LwStudio *studio, gconstpointer data)
{
  LwGraph *graph =
    open_graph (studio, write_take (studio, "take.csv", 0.4), "jawOpen, mouthFunnel");

  /* The falloff is three frames, and one notch of the wheel makes it four and a half. */
  hold_and_move (studio, 1, 0.4, 1, 0.2);
  LW_WAIT_UNTIL (take_has (studio, "jawOpen", 30, 0.2));
  g_assert_true (take_has (studio, "jawOpen", 29, 0.252) && take_has (studio, "jawOpen", 33, 0.4));
  lw_user_turn_wheel (1);
  LW_WAIT_UNTIL (take_has (studio, "jawOpen", 33, 0.348));
  lw_user_press ("Escape");
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (get_last_step (studio) == NULL);
  g_assert_true (take_has (studio, "jawOpen", 30, 0.4));

  /* A box takes only the curves that it touches. */
  hold_and_move (studio, 0.49, 0.25, 0.71, 0.05);
  LW_WAIT_UNTIL (lw_curve_selection_holds_keys (graph->selection, "mouthFunnel"));
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  g_assert_false (lw_curve_selection_holds_keys (graph->selection, "jawOpen"));

  hold_and_move (studio, 1.45, 0.05, 1.65, 0.41);
  LW_WAIT_UNTIL (lw_curve_selection_holds_keys (graph->selection, "jawOpen"));
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  hold_and_move (studio, 1.5, 0.1, 1.5, 0.3);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (take_has (studio, "mouthFunnel", 48, 0.3)
                 && take_has (studio, "jawOpen", 48, 0.6));
  lw_user_press ("ctrl+z");
  LW_WAIT_UNTIL (get_last_step (studio) == NULL);
}

static void
test_axis (LwStudio *studio, gconstpointer data)
{
  LwGraph *graph = open_graph (studio, write_take (studio, "take.csv", 0.4), "jawOpen");
  const LwRange *values = &graph->values[LW_AXIS_WEIGHTS];

  g_assert_cmpfloat (values->end, ==, 0.4f);
  point_at (studio, 0.02, 0.2);
  lw_user_turn_wheel (-1);
  LW_WAIT_UNTIL (ABS (values->start + 0.06) < NEARLY && ABS (values->end - 0.46) < NEARLY);

  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point_at (studio, 0.02, 0.1);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (ABS (values->end - 0.56) < NEARLY);

  activate (studio, "fit-values", NULL);
  g_assert_cmpfloat (values->start, ==, 0);
  g_assert_cmpfloat (values->end, ==, 0.4f);
}

static double
get_correction (LwStudio *studio, double time)
{
  return lw_correction_sample (
    lw_document_find_correction (lw_clip_get_document (studio->clip), "jawOpen"), time);
}

static void
test_baked (LwStudio *studio, gconstpointer data)
{
  LwGraph *graph =
    open_graph (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES), "jawOpen");
  double time = lw_editor_snap (lw_lane_get_editor (LW_LANE (graph)), 0.4);
  double open = lw_studio_get_weight_at (studio, time, LW_ARKIT_JAW_OPEN);

  g_assert_true (lw_curve_selection_is_on_layer (graph->selection));
  activate (studio, "correct-curves-by", g_variant_new_double (-0.1));
  lw_studio_settle (studio);
  g_assert_cmpfloat_with_epsilon (lw_studio_get_weight_at (studio, time, LW_ARKIT_JAW_OPEN),
                                  open - 0.1, 1e-3);

  point_at (studio, time, open - 0.1);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (lw_curve_selection_get_keys (graph->selection) != NULL);
  activate (studio, "set-keys-to", g_variant_new_double (-0.25));
  g_assert_cmpfloat (get_correction (studio, time), ==, -0.25);

  lw_user_press ("Delete");
  LW_WAIT_UNTIL (get_correction (studio, time) == 0);
}

static void
test_cleaning (LwStudio *studio, gconstpointer data)
{
  const char *path = lw_studio_get_path (studio, "clean.csv");
  g_autofree char *other = g_strconcat ("take=", write_take (studio, "other.csv", 0.8), NULL);
  const char *const splice[] = { other, "from=1.4", "to=2", "regions=jaw", "crossfade=0.1" };
  const GPtrArray *clean;

  open_graph (studio, write_take (studio, "take.csv", 0.4), "jawOpen");
  lw_clip_set_recipe (studio->clip, "repair", "true");
  lw_studio_settle (studio);

  lw_user_click_label (studio->timeline, "Corrections");
  hold_and_move (studio, 1, 0.4, 1, -0.01);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (get_correction (studio, 1) < -0.399);
  g_assert_true (take_has (studio, "jawOpen", 30, 0.4));

  activate (studio, "splice-with", g_variant_new_strv (splice, G_N_ELEMENTS (splice)));
  LW_WAIT_UNTIL (take_has (studio, "jawOpen", 52, 0.8));
  lw_studio_settle (studio);
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "wide-csv"), path);

  lw_clip_save (studio->clip, lw_studio_get_path (studio, "take.lipwright"), TRUE);
  lw_studio_settle (studio);
  LW_ASSERT_SAME_AS_CLI (path, lw_studio_get_path (studio, "take.lipwright"), "--to", "wide-csv");

  lw_studio_open (studio, path);
  clean = lw_clip_get_document (studio->clip)->channels;
  g_assert_null (lw_clip_get_document (studio->clip)->corrections);
  g_assert_cmpfloat (sample (clean, "eyeBlinkLeft", BLINK_FRAME), >, 0.97);
  g_assert_cmpfloat (sample (clean, "eyeBlinkRight", BLINK_FRAME), >, 0.97);
  g_assert_cmpfloat_with_epsilon (sample (clean, "browInnerUp", SPIKE_FRAME), 0.1, 1e-3);
  g_assert_cmpfloat_with_epsilon (sample (clean, "jawOpen", 27), 0.4, 1e-3);
  g_assert_cmpfloat_with_epsilon (sample (clean, "jawOpen", 29), 0.104, 1e-2);
  g_assert_cmpfloat_with_epsilon (sample (clean, "jawOpen", 30), 0, 1e-3);
  g_assert_cmpfloat_with_epsilon (sample (clean, "jawOpen", 33), 0.4, 1e-3);
  g_assert_cmpfloat_with_epsilon (sample (clean, "jawOpen", 52), 0.8, 1e-3);
  for (int frame = 35; frame < 52; frame++)
    g_assert_cmpfloat (
      ABS (sample (clean, "jawOpen", frame + 1) - sample (clean, "jawOpen", frame)), <, 0.25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/graph/take", test_take, NULL);
  lw_studio_add_test ("/graph/axis", test_axis, NULL);
  lw_studio_add_test ("/graph/baked", test_baked, NULL);
  lw_studio_add_test ("/graph/cleaning", test_cleaning, NULL);

  return lw_studio_run_tests ();
}
