#include "window-episode.h"

#include "episode/lw-episode-file.h"
#include "episode/lw-episode-import.h"
#include "episode/lw-line-document.h"
#include "files/lw-project-file.h"

#define N_JUMPS 15
#define ANALYSIS_WAIT 3000

static LwOpenEpisode *
get_episode (LwWindow *window)
{
  return lw_workspace_get_episode (lw_window_get_workspace (window));
}

void
measure_sheet (LwWindow *window, const char *sheet)
{
  double began = meter_get_cpu ();

  lw_window_open (window, (const char *const[]){ sheet, NULL }, LW_OPEN_IN_PLACE);
  while (get_episode (window) == NULL && lw_workspace_is_busy (lw_window_get_workspace (window)))
    g_main_context_iteration (NULL, TRUE);
  g_assert_nonnull (get_episode (window));
  meter_await_frame (window);
  meter_report ("a sheet's lines are listed", meter_get_cpu () - began, 1000, "ms");

  meter_await_work (window);
  meter_report ("its first line is analysed and on screen", meter_get_cpu () - began, 3000, "ms");
  meter_report ("peak memory by then", meter_get_peak_megabytes (), 300, "MB");
  meter_take_longest_hold ();
  meter_run_for (ANALYSIS_WAIT);
  meter_report ("longest hold while analysing", meter_take_longest_hold (), 100, "ms");
}

/* As if every line had been analysed, which would take minutes. */
static void
save_analysed (const char *sheet_path, const char *path)
{
  g_autofree char *project = g_strconcat (path, LW_PROJECT_SUFFIX, NULL);
  g_autoptr (LwSheet) sheet = lw_sheet_open (sheet_path, NULL, NULL, NULL);
  g_autoptr (LwEpisode) empty = lw_episode_new ();
  g_autoptr (LwEpisode) episode = lw_episode_add_sheet (empty, sheet, NULL, NULL, NULL, NULL);
  g_auto (LwLineResult) first = { 0 };

  g_assert_true (lw_line_load (
    &first, &(LwLineRequest){ episode, lw_episode_get_line (episode, 0) }, NULL, NULL, NULL));
  g_assert_true (lw_project_file_write (first.document, project, NULL));

  for (guint i = 0; i < episode->lines->len; i++)
    {
      LwEpisodeLine *line = lw_episode_line_copy (lw_episode_get_line (episode, i));

      line->project = g_strdup (project);
      line->status = LW_LINE_ANALYSED;
      line->duration = first.line->duration;
      line->confidence = first.line->confidence;
      line->analysed_from = g_strdup (first.line->analysed_from);
      lw_episode_set_line (episode, i, line);
    }

  g_assert_true (lw_episode_save (episode, path, NULL));
}

/* The cost includes whatever is meanwhile made ready for the step after. */
static void
step_to (LwWindow *window, guint index, GArray *costs)
{
  g_autoptr (LwOpenLine) line = g_list_model_get_item (G_LIST_MODEL (get_episode (window)), index);
  double cost;

  while (!lw_open_episode_is_settled (get_episode (window)))
    g_main_context_iteration (NULL, TRUE);

  cost = meter_get_cpu ();
  lw_open_episode_set_active (get_episode (window), line);
  meter_await_work (window);
  cost = meter_get_cpu () - cost;
  g_array_append_val (costs, cost);
}

void
measure_episode (LwWindow *window, const char *sheet)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "bench" LW_EPISODE_SUFFIX, NULL);
  g_autoptr (GArray) jumps = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (double));
  double began;
  guint n_lines;

  save_analysed (sheet, path);
  began = meter_get_cpu ();
  meter_open (window, path, NULL);
  meter_report ("a saved episode opens, with its first line", meter_get_cpu () - began, 1000, "ms");
  meter_report ("peak memory by then", meter_get_peak_megabytes (), 300, "MB");

  n_lines = g_list_model_get_n_items (G_LIST_MODEL (get_episode (window)));
  g_object_set (get_episode (window), "analysing", FALSE, NULL);

  for (guint i = 1; i < N_JUMPS; i++)
    step_to (window, i * n_lines / N_JUMPS, jumps);
  meter_report ("a click on a distant line", meter_get_median (jumps), 100, "ms");

  for (guint i = 0; i < n_lines; i++)
    step_to (window, i, steps);
  meter_report ("a step to the next line", meter_get_median (steps), 100, "ms");
  meter_report ("the same, 99th percentile", g_array_index (steps, double, n_lines * 99 / 100), 100,
                "ms");
  meter_report ("peak memory after visiting every line", meter_get_peak_megabytes (), 300, "MB");
}
