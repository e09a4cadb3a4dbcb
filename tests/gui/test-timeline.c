/* Moving through a clip by pointer and by key: what is seen, and what is heard. */

#include "lw-ramp.h"
#include "lw-sink.h"
#include "lw-studio.h"
#include "playback/lw-mixer.h"
#include "timeline/lanes/lw-wave-lane.h"

#define INDEX(seconds) ((int) ((seconds) *LW_RAMP_RATE))

/* Rhubarb's cues count hundredths of a second. */
#define FRAME 0.01

static void
open_clip (LwStudio *studio)
{
  lw_studio_write_ramp (studio, "cues.wav");
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_user_focus (studio->window);
}

static double
get_playhead (LwStudio *studio)
{
  return lw_viewport_get_playhead (studio->viewport);
}

static gboolean
is_near (LwStudio *studio, double time, double wanted)
{
  return ABS (time - wanted) * lw_viewport_get_scale (studio->viewport) < 2;
}

static void
point_at (LwStudio *studio, double time)
{
  lw_user_point (lw_find_type (studio->window, LW_TYPE_WAVE_LANE),
                 LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, time), 20);
}

static void
click_at (LwStudio *studio, double time)
{
  point_at (studio, time);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (is_near (studio, get_playhead (studio), time));
}

/* The face's pixels as the window has them. */
static GBytes *
photograph_face (LwStudio *studio)
{
  GtkWidget *preview = GTK_WIDGET (studio->preview);
  GskRenderer *renderer = gtk_native_get_renderer (GTK_NATIVE (studio->window));
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GdkTexture) texture = NULL;

  lw_user_await_frame (preview);
  gtk_widget_snapshot_child (gtk_widget_get_parent (preview), preview, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  texture = gsk_renderer_render_texture (renderer, node, NULL);

  return gdk_texture_save_to_png_bytes (texture);
}

static void
test_seek (LwStudio *studio, gconstpointer data)
{
  const LwPose *pose;
  g_autoptr (GBytes) at_rest = NULL;
  g_autoptr (GBytes) open = NULL;
  g_autoptr (GBytes) at_rest_again = NULL;

  open_clip (studio);
  pose = lw_preview_get_pose (studio->preview);
  at_rest = photograph_face (studio);

  click_at (studio, 0.375);
  g_assert_cmpfloat (pose->values[LW_ARKIT_JAW_OPEN], >, 0.1);
  open = photograph_face (studio);

  click_at (studio, 0.875);
  g_assert_cmpfloat (pose->values[LW_ARKIT_MOUTH_PUCKER], >, 0.1);

  lw_user_press ("Home");
  LW_WAIT_UNTIL (get_playhead (studio) == 0);
  at_rest_again = photograph_face (studio);

  g_assert_false (g_bytes_equal (at_rest, open));
  g_assert_true (g_bytes_equal (at_rest, at_rest_again));
}

static void
test_zoom (LwStudio *studio, gconstpointer data)
{
  double fitted;
  double x;

  open_clip (studio);
  fitted = lw_viewport_get_scale (studio->viewport);
  x = lw_viewport_time_to_x (studio->viewport, 0.875);

  point_at (studio, 0.875);
  lw_user_turn_wheel (4);
  LW_WAIT_UNTIL (lw_viewport_get_scale (studio->viewport) > 2 * fitted);
  g_assert_cmpfloat_with_epsilon (lw_viewport_time_to_x (studio->viewport, 0.875), x, 8);
  g_assert_cmpfloat (lw_viewport_get_visible (studio->viewport).start, >, 0.25);

  /* The view follows the playhead. */
  lw_user_press ("Home");
  LW_WAIT_UNTIL (lw_viewport_get_visible (studio->viewport).start <= 0);

  lw_user_press ("ctrl+0");
  LW_WAIT_UNTIL (lw_viewport_get_scale (studio->viewport) == fitted);
  lw_user_press ("ctrl+equal");
  LW_WAIT_UNTIL (lw_viewport_get_scale (studio->viewport) > fitted);
}

static void
test_play (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwSink) sink = NULL;
  g_autoptr (GArray) passages = NULL;

  if (lw_sink_skip_if_absent ())
    return;

  open_clip (studio);
  sink = lw_sink_listen ();
  lw_user_press ("space");
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) > 0);
  LW_WAIT_UNTIL (!lw_player_is_playing (studio->player));

  passages = lw_sink_get_passages (sink);
  g_assert_cmpuint (passages->len, ==, 1);
  g_assert_cmpint (g_array_index (passages, LwPassage, 0).start, ==, 0);
  g_assert_cmpfloat (get_playhead (studio), ==, LW_RAMP_SECONDS);
}

static void
await_grain (LwStudio *studio, LwSink *sink, double time)
{
  LW_WAIT_UNTIL (is_near (studio, get_playhead (studio), time));
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (time + LW_GRAIN_SECONDS / 2)) > 0);
}

static void
test_drag (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwSink) sink = NULL;

  if (lw_sink_skip_if_absent ())
    return;

  open_clip (studio);
  sink = lw_sink_listen ();

  point_at (studio, 0.125);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  await_grain (studio, sink, 0.125);
  point_at (studio, 1);
  await_grain (studio, sink, 1);
  point_at (studio, 0.375);
  await_grain (studio, sink, 0.375);
  lw_user_release_button (GDK_BUTTON_PRIMARY);

  /* Only what lay under the pointer was played. */
  g_assert_cmpuint (lw_sink_count (sink, INDEX (0.25)), ==, 0);
  g_assert_cmpuint (lw_sink_count (sink, INDEX (0.875)), ==, 0);
  g_assert_false (lw_player_is_playing (studio->player));
}

static void
test_step (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwSink) sink = NULL;

  if (lw_sink_skip_if_absent ())
    return;

  open_clip (studio);
  sink = lw_sink_listen ();

  lw_user_press ("Right");
  await_grain (studio, sink, FRAME);
  lw_user_press ("shift+Right");
  await_grain (studio, sink, 11 * FRAME);
  lw_user_press ("Left");
  LW_WAIT_UNTIL (get_playhead (studio) == 10 * FRAME);
}

static void
test_loop (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwSink) sink = NULL;
  g_autoptr (GArray) passages = NULL;
  LwRange range;

  if (lw_sink_skip_if_absent ())
    return;

  open_clip (studio);
  sink = lw_sink_listen ();

  point_at (studio, 0.25);
  lw_user_hold_button (GDK_BUTTON_SECONDARY);
  point_at (studio, 0.5);
  lw_user_release_button (GDK_BUTTON_SECONDARY);
  range = lw_viewport_get_range (studio->viewport);
  g_assert_true (is_near (studio, range.start, 0.25) && is_near (studio, range.end, 0.5));

  lw_user_click (lw_find_action (studio->window, "win.play"));
  LW_WAIT_UNTIL (lw_sink_count (sink, INDEX (0.375)) > 3);
  passages = lw_sink_get_passages (sink);
  for (guint lap = 0; lap < 3; lap++)
    {
      LwPassage passage = g_array_index (passages, LwPassage, lap);

      g_assert_cmpfloat_with_epsilon (passage.start, INDEX (range.start), 2);
      g_assert_cmpfloat_with_epsilon (passage.end, INDEX (range.end), 2);
    }

  /* The face goes along with the sound. */
  LW_WAIT_UNTIL (lw_preview_get_pose (studio->preview)->values[LW_ARKIT_JAW_OPEN] > 0.1);

  lw_user_press ("ctrl+l");
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1) > 0);
}

static void
test_speed (LwStudio *studio, gconstpointer data)
{
  double speed;

  open_clip (studio);
  lw_studio_choose_from_menu (studio, "Play", "Half Speed");

  g_object_get (studio->player, "speed", &speed, NULL);
  g_assert_cmpfloat (speed, ==, 0.5);
  g_assert_nonnull (lw_find_label (studio->window, "½×"));
}

static void
test_no_device (LwStudio *studio, gconstpointer data)
{
  if (lw_sink_skip_if_absent ())
    return;

  lw_sink_unplug ();
  open_clip (studio);
  LW_WAIT_UNTIL (lw_find_label (studio->window, "*no audio device*") != NULL);

  lw_user_press ("space");
  LW_WAIT_UNTIL (get_playhead (studio) == LW_RAMP_SECONDS);
  lw_sink_plug_in ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/timeline/seek", test_seek, NULL);
  lw_studio_add_test ("/timeline/zoom", test_zoom, NULL);
  lw_studio_add_test ("/timeline/play", test_play, NULL);
  lw_studio_add_test ("/timeline/drag", test_drag, NULL);
  lw_studio_add_test ("/timeline/step", test_step, NULL);
  lw_studio_add_test ("/timeline/loop", test_loop, NULL);
  lw_studio_add_test ("/timeline/speed", test_speed, NULL);
  lw_studio_add_test ("/timeline/no-device", test_no_device, NULL);

  return lw_studio_run_tests ();
}
