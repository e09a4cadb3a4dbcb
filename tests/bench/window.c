/* Measures the real window, and prints rows of a table. The script beside it runs each part. */

#include <locale.h>

#include "edit/lw-cue-edit.h"
#include "lw-application.h"
#include "window-episode.h"
#include "window-memory.h"
#include "window-meter.h"
#include "window-sound.h"
#include "window-survey.h"
#include "workspace/lw-clip-edits.h"

#define N_FRAMES 40
#define N_EDITS 15
#define HEELS_WAIT 110
#define DRAFT_WAIT 5000

typedef void (*Step) (LwViewport *viewport, int frame);

static const struct
{
  const char *name;
  double seconds;
} views[] = { { "the hour", 3600 }, { "10 min", 600 }, { "1 min", 60 }, { "5 s", 5 } };

static LwViewport *
get_viewport (LwWindow *window)
{
  return lw_timeline_get_viewport (lw_clip_page_get_timeline (lw_window_get_page (window)));
}

/* Puts the playhead in the middle of the clip, with @seconds in view. */
static void
show (LwWindow *window, double seconds)
{
  LwViewport *viewport = get_viewport (window);
  double duration = lw_viewport_get_duration (viewport);

  lw_viewport_fit (viewport);
  g_action_group_activate_action (G_ACTION_GROUP (window), "seek",
                                  g_variant_new_double (duration / 2));
  lw_viewport_zoom_on_playhead (viewport, duration / seconds);
  meter_await_frame (window);
}

static void
scroll_step (LwViewport *viewport, int frame)
{
  lw_viewport_pan (viewport, 40);
}

static void
zoom_step (LwViewport *viewport, int frame)
{
  lw_viewport_zoom_on_playhead (viewport, frame % 2 == 0 ? 1.1 : 1 / 1.1);
}

/* The mean cost of a frame. @step is nullable. */
static double
measure_frames (LwWindow *window, Step step)
{
  double began = meter_get_cpu ();

  for (int frame = 0; frame < N_FRAMES; frame++)
    {
      if (step != NULL)
        step (get_viewport (window), frame);
      meter_await_frame (window);
    }

  return (meter_get_cpu () - began) / N_FRAMES;
}

static void
measure_view (LwWindow *window, const char *kind, const char *view, double seconds)
{
  g_autofree char *playing = g_strdup_printf ("%s, %s in view: a frame of playback", kind, view);
  g_autofree char *zooming = g_strdup_printf ("%s, %s in view: a frame of zooming", kind, view);
  g_autofree char *scrolling = g_strdup_printf ("%s, %s in view: a frame of scrolling", kind, view);

  show (window, seconds);
  lw_player_play (lw_window_get_player (window));
  meter_run_for (300);
  meter_report (playing, measure_frames (window, NULL), 16, "ms");
  lw_player_pause (lw_window_get_player (window));

  meter_report (zooming, measure_frames (window, zoom_step), 25, "ms");
  if (seconds < lw_viewport_get_duration (get_viewport (window)) / 2)
    meter_report (scrolling, measure_frames (window, scroll_step), 25, "ms");
}

static void
measure_views (LwWindow *window, const char *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    measure_view (window, kind, views[i].name, views[i].seconds);
}

static void
report_hold (const char *figure)
{
  meter_report (figure, meter_take_longest_hold (), 100, "ms");
}

/* From a correction at the playhead to the frame that shows it. */
static double
measure_correction (LwWindow *window, double seconds)
{
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (double));
  LwBaker *baker = lw_clip_get_baker (meter_get_clip (window));

  show (window, seconds);
  for (int i = 0; i < N_EDITS; i++)
    {
      double cost = meter_get_cpu ();

      g_action_group_activate_action (G_ACTION_GROUP (window), "correct-curves-by",
                                      g_variant_new_double (i % 2 == 0 ? 0.2 : -0.1));
      while (lw_baker_get_bake (baker)->document != lw_clip_get_document (meter_get_clip (window)))
        g_main_context_iteration (NULL, TRUE);
      meter_await_frame (window);

      cost = meter_get_cpu () - cost;
      g_array_append_val (costs, cost);
      meter_await_work (window);
    }

  return meter_get_median (costs);
}

static void
measure_graph (LwWindow *window)
{
  GActionGroup *actions = G_ACTION_GROUP (window);

  g_action_group_activate_action (
    actions, "choose-curves", g_variant_new_string ("jawOpen, mouthClose, mouthFunnel, headYaw"));
  g_action_group_activate_action (actions, "edit-corrections", g_variant_new_boolean (TRUE));
  measure_views (window, "graph of 4 curves");
  meter_report ("a correction shows, 5 s in view", measure_correction (window, 5), 50, "ms");
  meter_report ("a correction shows, the hour in view", measure_correction (window, 3600), 50,
                "ms");
  g_action_group_activate_action (actions, "graph-editor", NULL);
}

static void
measure_capture (LwWindow *window, const char *capture, const char *sound)
{
  g_autofree char *project = g_build_filename (g_get_tmp_dir (), "take.lipwright", NULL);
  double began;

  meter_open (window, capture, sound);
  g_assert_nonnull (lw_clip_get_sound (meter_get_clip (window)));
  meter_report ("lanes and waveform on screen, from launch", meter_get_cpu () / 1e3, 3, "s");
  meter_report ("peak memory by then", meter_get_peak_megabytes (), 700, "MB");
  report_hold ("longest hold while loading");

  meter_run_for (1000);
  began = meter_get_cpu ();
  meter_run_for (2000);
  meter_report ("a second of idling", (meter_get_cpu () - began) / 2, 1, "ms");

  measure_views (window, "capture");
  measure_graph (window);

  show (window, views[0].seconds);
  meter_take_longest_hold ();
  lw_clip_set_recipe (meter_get_clip (window), "smooth", "0.05");
  meter_await_work (window);
  report_hold ("longest hold while baking");
  meter_run_for (DRAFT_WAIT);
  report_hold ("longest hold while drafting");
  lw_clip_save (meter_get_clip (window), project, TRUE);
  meter_await_work (window);
  g_assert_false (lw_document_saver_is_modified (lw_clip_get_saver (meter_get_clip (window))));
  report_hold ("longest hold while saving");
}

/* From a change of the cue at the playhead to the frame that shows it. */
static double
measure_edit (LwWindow *window, const char *shape, double (*read_clock) (void))
{
  double began = read_clock ();
  double time = lw_viewport_get_playhead (get_viewport (window));
  LwPose before = *lw_preview_get_pose (lw_clip_page_get_preview (lw_window_get_page (window)));
  g_autoptr (LwDocument) document =
    lw_document_copy (lw_clip_get_document (meter_get_clip (window)));
  LwVoice *old = document->voices->pdata[0];
  LwCue cue = { .start = time - 0.2, .end = time + 0.2, .shape = g_intern_string (shape) };

  document->voices->pdata[0] = lw_voice_overwrite (old, &cue, 1);
  lw_voice_unref (old);
  lw_clip_edit (meter_get_clip (window), document, "Edit", NULL);

  while (lw_preview_get_pose (lw_clip_page_get_preview (lw_window_get_page (window)))
             ->values[LW_ARKIT_JAW_OPEN]
           == before.values[LW_ARKIT_JAW_OPEN]
         && lw_baker_is_baking (lw_clip_get_baker (meter_get_clip (window))))
    g_main_context_iteration (NULL, TRUE);
  meter_await_frame (window);

  return read_clock () - began;
}

/* Unless @rests, each edit comes while the whole clip is being baked for the last. CPU time would
 * count that bake too, so the wall tells whether the edit waits for it. */
static double
measure_edits (LwWindow *window, double seconds, gboolean rests)
{
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (double));

  show (window, seconds);
  for (int i = 0; i < N_EDITS; i++)
    {
      double cost =
        measure_edit (window, i % 2 == 0 ? "D" : "A", rests ? meter_get_cpu : meter_get_wall);

      g_array_append_val (costs, cost);
      if (rests)
        meter_await_work (window);
      else
        meter_run_for (HEELS_WAIT);
    }
  meter_await_work (window);

  return meter_get_median (costs);
}

static double
measure_next_line (LwWindow *window)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  meter_close (window);
  for (int i = 0; i < 15; i++)
    {
      double time = meter_get_cpu ();

      lw_window_open_demo (window);
      meter_await_work (window);
      time = meter_get_cpu () - time;
      g_array_append_val (times, time);
      meter_run_for (100);
    }

  return meter_get_median (times);
}

static void
measure_cues (LwWindow *window, const char *cues, const char *sound)
{
  meter_open (window, cues, sound);
  lw_clip_set_recipe (meter_get_clip (window), "coarticulate", "true");
  meter_await_work (window);

  meter_report ("a cue edit shows, 5 s in view", measure_edits (window, 5, TRUE), 50, "ms");
  meter_report ("the same, during the bake of the last (wall)", measure_edits (window, 5, FALSE),
                50, "ms");
  meter_report ("a cue edit shows, 1 min in view", measure_edits (window, 60, TRUE), 50, "ms");
  meter_report ("a cue edit shows, 10 min in view", measure_edits (window, 600, TRUE), 50, "ms");
  meter_report ("a cue edit shows, the hour in view", measure_edits (window, 3600, TRUE), 50, "ms");
  report_hold ("longest hold while loading and editing cues");
  measure_views (window, "cues");
  meter_report ("the demo opens in place of another line", measure_next_line (window), 150, "ms");
}

static LwWindow *
launch (GApplication *application)
{
  g_autoptr (GError) error = NULL;
  LwWindow *window;

  g_application_register (application, NULL, &error);
  g_assert_no_error (error);
  setlocale (LC_NUMERIC, "C");

  window = lw_application_add_window (LW_APPLICATION (application));
  gtk_window_set_default_size (GTK_WINDOW (window), 1600, 900);
  gtk_window_present (GTK_WINDOW (window));
  meter_await_frame (window);
  meter_take_longest_hold ();

  return window;
}

int
main (int argc, char **argv)
{
  g_autoptr (LwApplication) application = lw_application_new ();
  LwWindow *window = launch (G_APPLICATION (application));

  if (argc == 4 && g_str_equal (argv[1], "capture"))
    measure_capture (window, argv[2], argv[3]);
  else if (argc == 4 && g_str_equal (argv[1], "cues"))
    measure_cues (window, argv[2], argv[3]);
  else if (argc == 5 && g_str_equal (argv[1], "memory"))
    measure_memory (window, argv[2], argv[3], argv[4]);
  else if (argc == 3 && g_str_equal (argv[1], "sync"))
    measure_sync (window, argv[2]);
  else if (argc == 3 && g_str_equal (argv[1], "sheet"))
    measure_sheet (window, argv[2]);
  else if (argc == 3 && g_str_equal (argv[1], "episode"))
    measure_episode (window, argv[2]);
  else if (argc == 2 && g_str_equal (argv[1], "drift"))
    measure_drift (window);
  else if (argc == 2 && g_str_equal (argv[1], "survey"))
    measure_survey (window);
  else
    g_error (
      "usage: bench-window capture CSV WAV | cues TSV WAV | sync TSV | sheet CSV | episode CSV"
      " | memory TRACK WAV MODEL | drift | survey");

  meter_close (window);
  gtk_window_destroy (GTK_WINDOW (window));

  return 0;
}
