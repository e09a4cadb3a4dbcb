/* The reference video beside the stage. */

#include "lw-studio.h"
#include "page/lw-video-pane.h"

static void
act (LwStudio *studio, const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), action, parameter);
}

static int
get_frame (LwStudio *studio)
{
  GtkWidget *pane = lw_find_type (studio->page, LW_TYPE_VIDEO_PANE);

  return pane != NULL ? lw_video_pane_get_frame (LW_VIDEO_PANE (pane)) : -1;
}

static void
test_follows (LwStudio *studio, gconstpointer data)
{
  const char *film = lw_studio_get_path (studio, "animatic.mp4");

  LW_RUN ("ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", "testsrc=s=64x48:r=20:d=1",
          "-c:v", "mpeg4", film);
  lw_studio_open (studio, lw_studio_write (studio, "a.tsv", LW_STUDIO_CUES));
  lw_window_open_asking (studio->window, (const char *[]){ film, NULL });
  act (studio, "seek", g_variant_new_double (1.2));
  LW_WAIT_UNTIL (get_frame (studio) == 19);
  act (studio, "seek", g_variant_new_double (0.5));
  LW_WAIT_UNTIL (get_frame (studio) == 10);

  act (studio, "play", NULL);
  LW_WAIT_UNTIL (get_frame (studio) > 10);
  if (lw_player_is_playing (studio->player))
    act (studio, "play", NULL);
  act (studio, "seek", g_variant_new_double (0.5));

  act (studio, "show-video", NULL);
  LW_WAIT_UNTIL (lw_find_type (studio->page, LW_TYPE_VIDEO_PANE) == NULL);
  act (studio, "use-video", g_variant_new_string (lw_studio_write (studio, "b.mov", "<b>")));
  LW_WAIT_UNTIL (lw_find_label (studio->page, "This file has no video.") != NULL);

  act (studio, "undo", NULL);
  LW_WAIT_UNTIL (get_frame (studio) == 10);
  act (studio, "remove-video", NULL);
  LW_WAIT_UNTIL (lw_find_type (studio->page, LW_TYPE_VIDEO_PANE) == NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/reference-video/follows", test_follows, NULL);

  return lw_studio_run_tests ();
}
