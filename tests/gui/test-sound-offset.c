/* Moving the sound against the track, and relinking it. */

#include "lw-ramp.h"
#include "lw-sink.h"
#include "lw-studio.h"
#include "timeline/lanes/lw-wave-lane.h"

#define GRIP_Y 10

static LwDocument *
get_document (LwStudio *studio)
{
  return lw_clip_get_document (studio->clip);
}

static const char *
get_undo_label (LwStudio *studio)
{
  return lw_history_get_undo_label (lw_clip_get_history (studio->clip));
}

static void
open_cues (LwStudio *studio)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_user_focus (studio->window);
}

static void
open_clip (LwStudio *studio)
{
  lw_studio_write_ramp (studio, "cues.wav");
  open_cues (studio);
}

static void
point_at (LwStudio *studio, double time, double y)
{
  lw_user_point (lw_find_type (studio->window, LW_TYPE_WAVE_LANE),
                 LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, time), y);
}

static void
begin_drag (LwStudio *studio, double from, double to, double y)
{
  point_at (studio, from, y);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point_at (studio, (from + to) / 2, y);
  point_at (studio, to, y);
}

static void
set_offset (LwStudio *studio, double offset)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "set-sound-offset",
                                  g_variant_new_double (offset));
  lw_studio_settle (studio);
}

static void
test_drag (LwStudio *studio, gconstpointer data)
{
  open_clip (studio);
  begin_drag (studio, 0.5, 0.7, 35);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  g_assert_null (get_undo_label (studio));

  begin_drag (studio, 0.03, 0.5, GRIP_Y);
  LW_WAIT_UNTIL (get_document (studio)->sound_offset > 0.4);
  lw_user_press ("Escape");
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  g_assert_cmpfloat (get_document (studio)->sound_offset, ==, 0);

  begin_drag (studio, 0.03, 0.28, GRIP_Y);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (lw_viewport_get_duration (studio->viewport) == LW_RAMP_SECONDS + 0.25);
  g_assert_cmpfloat (get_document (studio)->sound_offset, ==, 0.25);
  g_assert_cmpstr (get_undo_label (studio), ==, "Offset the Sound");

  lw_user_press ("ctrl+z");
  LW_WAIT_UNTIL (lw_viewport_get_duration (studio->viewport) == LW_RAMP_SECONDS);
  g_assert_null (get_undo_label (studio));
}

static void
test_alone_is_scrubbed (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write_ramp (studio, "alone.wav"));
  lw_user_focus (studio->window);

  begin_drag (studio, 0.03, 0.5, GRIP_Y);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) > 0.4);
  g_assert_null (get_undo_label (studio));
}

static void
test_alone_by_script (LwStudio *studio, gconstpointer data)
{
  GActionGroup *actions = G_ACTION_GROUP (studio->window);

  lw_studio_open (studio, lw_studio_write_ramp (studio, "alone.wav"));
  g_assert_false (g_action_group_get_action_enabled (actions, "offset-sound"));

  set_offset (studio, -0.25);
  g_assert_cmpfloat (get_document (studio)->sound_offset, ==, -0.25);
  g_assert_true (g_action_group_get_action_enabled (actions, "offset-sound"));
}

static void
test_typed_is_heard (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwSink) sink = NULL;

  if (lw_sink_skip_if_absent ())
    return;

  open_clip (studio);
  lw_studio_choose_from_menu (studio, "Track", "Offset the Sound…");
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_type ("-0,75");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (get_document (studio)->sound_offset == -0.75);

  sink = lw_sink_listen ();
  lw_player_play (studio->player);
  LW_WAIT_UNTIL (lw_sink_count (sink, LW_RAMP_LENGTH - 1000) == 1);
  g_assert_cmpuint (lw_sink_count (sink, LW_RAMP_RATE * 0.7), ==, 0);
}

/* The ramp is loudest at its ends, so that is where beats fall. */
static double
get_last_beat (LwStudio *studio)
{
  const GPtrArray *events = lw_clip_get_lane_track (studio->clip)->events;
  double time = -1;

  for (guint i = 0; i < events->len; i++)
    if (g_str_equal (((const LwEvent *) events->pdata[i])->name, "beat"))
      time = ((const LwEvent *) events->pdata[i])->time;

  return time;
}

static void
test_beats_follow (LwStudio *studio, gconstpointer data)
{
  double before;

  open_clip (studio);
  lw_clip_set_recipe (studio->clip, "events", "true");
  set_offset (studio, -0.25);
  before = get_last_beat (studio);
  set_offset (studio, -0.5);
  g_assert_cmpfloat_with_epsilon (get_last_beat (studio), before - 0.25, 0.011);

  set_offset (studio, 60);
  lw_studio_dismiss_error (studio, "*from -1.250 to 1.250 s*");
  g_assert_cmpfloat (get_document (studio)->sound_offset, ==, -0.5);
}

static void
test_relink (LwStudio *studio, gconstpointer data)
{
  const char *good = lw_studio_write_ramp (studio, "voice.wav");
  const char *bad = lw_studio_write (studio, "bad.wav", "not a sound");

  open_cues (studio);
  LW_LEAKS_CHECK_NOW ();
  point_at (studio, 0.03, GRIP_Y);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  lw_user_choose_file (good);
  LW_WAIT_UNTIL (lw_clip_get_sound (studio->clip) != NULL);
  g_assert_cmpstr (get_undo_label (studio), ==, "Relink the Sound");

  lw_user_focus (studio->window);
  lw_studio_choose_from_menu (studio, "File", "Relink the Sound…");
  lw_user_choose_file (bad);
  lw_studio_dismiss_error (studio, "*bad.wav*");
  g_assert_cmpstr (lw_clip_get_sound (studio->clip)->path, ==, good);

  lw_clip_undo (studio->clip);
  g_assert_null (lw_clip_get_sound (studio->clip));
  lw_clip_redo (studio->clip);
  LW_WAIT_UNTIL (lw_clip_get_sound (studio->clip) != NULL);
  g_assert_cmpstr (get_document (studio)->sound_path, ==, good);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* The one that opens a file chooser comes last, since leaks are not looked for after one. */
  lw_studio_add_test ("/sound-offset/drag", test_drag, NULL);
  lw_studio_add_test ("/sound-offset/alone-is-scrubbed", test_alone_is_scrubbed, NULL);
  lw_studio_add_test ("/sound-offset/alone-by-script", test_alone_by_script, NULL);
  lw_studio_add_test ("/sound-offset/typed-is-heard", test_typed_is_heard, NULL);
  lw_studio_add_test ("/sound-offset/beats-follow", test_beats_follow, NULL);
  lw_studio_add_test ("/sound-offset/relink", test_relink, NULL);

  return lw_studio_run_tests ();
}
