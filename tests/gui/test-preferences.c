/* What the window remembers, the preferences, and the list of shortcuts. */

#include <math.h>

#include "dialogs/lw-preferences-dialog.h"
#include "dialogs/lw-shortcuts-dialog.h"
#include "lw-application.h"
#include "lw-preferences.h"
#include "lw-sink.h"
#include "lw-studio.h"
#include "window/lw-transport.h"

static void
activate (LwWindow *window, const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
}

static gboolean
is_on (LwWindow *window, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), action);

  return g_variant_get_boolean (state);
}

static void
open_cues (LwStudio *studio)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
}

static GtkWidget *
show_dialog (const char *keys, GType type)
{
  GtkWidget *dialog;

  lw_user_press (keys);
  dialog = lw_find_window_soon (type);
  lw_user_focus (dialog);

  return dialog;
}

static void
close_dialog (GType type)
{
  lw_user_press ("Escape");
  LW_WAIT_UNTIL (lw_find_window (type) == NULL);
}

static void
choose (GtkWidget *dialog, const char *title, const char *choice)
{
  GtkWidget *row = gtk_widget_get_ancestor (lw_find_label (dialog, title), ADW_TYPE_COMBO_ROW);

  lw_user_click (row);
  LW_WAIT_UNTIL (lw_find_type (row, GTK_TYPE_POPOVER) != NULL);
  lw_user_click_label (lw_find_type (row, GTK_TYPE_POPOVER), choice);
  LW_WAIT_UNTIL (lw_find_type (row, GTK_TYPE_POPOVER) == NULL);
}

static const char *
read_clock (LwStudio *studio)
{
  return gtk_inscription_get_text (GTK_INSCRIPTION (
    lw_find_type (lw_find_type (studio->window, LW_TYPE_TRANSPORT), GTK_TYPE_INSCRIPTION)));
}

static void
test_remembered (LwStudio *studio, gconstpointer data)
{
  LwWindow *next;
  GtkWidget *inspector;
  GtkPaned *rows, *columns;
  int width, height;
  double share;

  open_cues (studio);
  gtk_window_set_default_size (GTK_WINDOW (studio->window), 1500, 950);
  LW_WAIT_UNTIL (gtk_widget_get_width (GTK_WIDGET (studio->window)) > 1400);
  lw_user_await_frame (studio->window);
  rows = lw_studio_get_rows (studio);
  columns = GTK_PANED (gtk_widget_get_parent (GTK_WIDGET (studio->inspector)));
  gtk_paned_set_position (columns, gtk_widget_get_width (GTK_WIDGET (columns)) - 411);
  gtk_paned_set_position (rows, 377);
  share = 377.0 / gtk_widget_get_height (GTK_WIDGET (rows));
  activate (studio->window, "snap");
  activate (studio->window, "follow");
  activate (studio->window, "show-idle");
  gtk_window_maximize (GTK_WINDOW (studio->window));
  LW_WAIT_UNTIL (g_settings_get_boolean (lw_preferences_get (), "window-maximized"));

  next = lw_application_add_window (LW_APPLICATION (g_application_get_default ()));
  gtk_window_get_default_size (GTK_WINDOW (next), &width, &height);
  g_assert_cmpint (width, ==, 1500);
  g_assert_cmpint (height, ==, 950);

  g_assert_false (is_on (next, "snap"));
  g_assert_false (is_on (next, "follow"));
  g_assert_true (is_on (next, "show-idle"));

  gtk_window_present (GTK_WINDOW (next));
  LW_WAIT_UNTIL (gtk_widget_get_width (GTK_WIDGET (next)) > 1500);
  g_assert_true (gtk_window_is_maximized (GTK_WINDOW (next)));

  lw_window_open_demo (next);
  LW_WAIT_UNTIL (lw_window_get_page (next) != NULL);
  lw_user_await_frame (next);

  /* The inspector keeps its width, and the stage its share of the height. */
  inspector = GTK_WIDGET (lw_clip_page_get_inspector (lw_window_get_page (next)));
  rows = GTK_PANED (lw_find_type (next, GTK_TYPE_PANED));
  columns = GTK_PANED (gtk_widget_get_parent (inspector));
  g_assert_cmpint (gtk_paned_get_position (columns), ==,
                   gtk_widget_get_width (GTK_WIDGET (columns)) - 411);
  g_assert_cmpfloat_with_epsilon (gtk_paned_get_position (rows),
                                  share * gtk_widget_get_height (GTK_WIDGET (rows)), 2);
  gtk_window_destroy (GTK_WINDOW (next));
}

static void
test_dialog (LwStudio *studio, gconstpointer data)
{
  GtkWidget *dialog;

  open_cues (studio);
  lw_viewport_set_clip (studio->viewport, 4000, LW_RATE (24));
  lw_viewport_set_playhead (studio->viewport, 3661.5);
  g_assert_cmpstr (read_clock (studio), ==, "1:01:01.500");
  activate (studio->window, "show-frames");
  g_assert_cmpstr (read_clock (studio), ==, "frame 87877");
  g_settings_set_boolean (lw_preferences_get (), "count-from-one", FALSE);
  g_assert_cmpstr (read_clock (studio), ==, "frame 87876");

  dialog = show_dialog ("ctrl+comma", LW_TYPE_PREFERENCES_DIALOG);
  LW_WAIT_UNTIL (lw_find_label (dialog, "Looking for*") == NULL);
  g_assert_nonnull (lw_find_label (dialog, "Frames"));
  choose (dialog, "Time Display", "Timecode");
  g_assert_cmpstr (read_clock (studio), ==, "01:01:01:12");
  g_assert_false (is_on (studio->window, "show-frames"));

  choose (dialog, "Colour Scheme", "Dark");
  g_assert_true (adw_style_manager_get_dark (adw_style_manager_get_default ()));

  lw_user_press ("alt+l");
  lw_user_press ("ctrl+a");
  lw_user_type ("180");
  lw_user_press ("Return");
  g_assert_cmpint (g_settings_get_int (lw_preferences_get (), "latency"), ==, 180);

  close_dialog (LW_TYPE_PREFERENCES_DIALOG);
}

/* PortAudio knows ALSA's names, and of PulseAudio's sinks only those that ALSA is told of. */
static void
test_new_device (LwStudio *studio, gconstpointer data)
{
  const char *path = g_getenv ("ALSA_CONFIG_PATH");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  GtkWidget *dialog;

  if (lw_sink_skip_if_absent ())
    return;

  lw_studio_open (studio, lw_studio_write_ramp (studio, "ramp.wav"));
  lw_player_play (studio->player);
  LW_WAIT_UNTIL (lw_player_get_position (studio->player) > 0.1);

  g_assert_true (g_file_get_contents (path, &before, NULL, NULL));
  after = g_strconcat (before, "pcm.headset { type pulse }\n", NULL);
  g_assert_true (g_file_set_contents (path, after, -1, NULL));

  dialog = show_dialog ("ctrl+comma", LW_TYPE_PREFERENCES_DIALOG);
  LW_WAIT_UNTIL (lw_find_label (dialog, "Looking for*") == NULL);
  choose (dialog, "Audio Device", "headset");
  g_assert_null (lw_find_label (studio->window, "*audio device*"));

  close_dialog (LW_TYPE_PREFERENCES_DIALOG);
  g_assert_true (g_file_set_contents (path, before, -1, NULL));
}

static void
test_missing_device (LwStudio *studio, gconstpointer data)
{
  GtkWidget *dialog;

  if (lw_sink_skip_if_absent ())
    return;

  g_settings_set_string (lw_preferences_get (), "audio-device", "Sue & Bo’s <USB>");
  lw_studio_open (studio, lw_studio_write_ramp (studio, "ramp.wav"));
  LW_WAIT_UNTIL (lw_find_label (studio->window, "“Sue & Bo’s <USB>” is not available*") != NULL);

  dialog = show_dialog ("ctrl+comma", LW_TYPE_PREFERENCES_DIALOG);
  LW_WAIT_UNTIL (lw_find_label (dialog, "Not available*") != NULL);
  g_assert_nonnull (lw_find_label (dialog, "Sue & Bo’s <USB>"));
  choose (dialog, "Audio Device", "System Default");
  g_assert_null (lw_find_label (dialog, "Not available*"));

  close_dialog (LW_TYPE_PREFERENCES_DIALOG);
}

/* At every zoom, the labelled marks fall on frames and keep step with the timecode's seconds. */
static void
test_timecode_ticks (void)
{
  static const double rates[] = { 12, 23.976, 25, 29.97, 60 };

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      g_autoptr (LwViewport) viewport = lw_viewport_new ();
      LwRate rate = lw_rate_from_fps (rates[i]);
      int base = (int) round (rates[i]);

      lw_viewport_set_width (viewport, 1000);
      lw_viewport_set_clip (viewport, 3600, rate);
      lw_viewport_set_time_display (viewport, LW_TIME_TIMECODE);

      for (int zoom = 0; zoom < 30; zoom++)
        {
          double frames = lw_viewport_get_ticks (viewport).major * lw_rate_get_fps (rate);
          int step = (int) round (frames);

          g_assert_cmpfloat_with_epsilon (frames, step, 1e-6);
          g_assert_cmpint (MAX (step, base) % MIN (step, base), ==, 0);
          lw_viewport_zoom (viewport, 1.5, 0);
        }
    }
}

static const char *
get_keys (GtkWidget *dialog, const char *title)
{
  GtkWidget *keys = gtk_widget_get_next_sibling (lw_find_label (dialog, title));

  return gtk_label_get_text (GTK_LABEL (keys));
}

static void
test_shortcuts (LwStudio *studio, gconstpointer data)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());
  GtkWidget *dialog;

  g_menu_append (lw_window_get_menu (studio->window, "export_menu"), "Q & _A", "win.export::new");
  gtk_application_set_accels_for_action (application, "win.export::new",
                                         (const char *[]){ "F7", NULL });

  dialog = show_dialog ("ctrl+question", LW_TYPE_SHORTCUTS_DIALOG);
  g_assert_cmpstr (get_keys (dialog, "Q & A"), ==, "F7");
  g_assert_cmpstr (get_keys (dialog, "Open…"), ==, "Ctrl+O");
  g_assert_cmpstr (get_keys (dialog, "Nudge Later"), ==, ".");
  g_assert_null (lw_find_label (dialog, "About*"));
  g_assert_cmpint (gtk_widget_get_width (dialog), <=, 1280);
  g_assert_cmpint (gtk_widget_get_height (dialog), <=, 720);

  close_dialog (LW_TYPE_SHORTCUTS_DIALOG);
}

static void
test_divider_goes_back (LwStudio *studio, gconstpointer data)
{
  GtkPaned *paned;
  int most, share;

  open_cues (studio);
  paned = lw_studio_get_rows (studio);
  lw_user_await_frame (paned);
  g_object_get (paned, "max-position", &most, NULL);
  gtk_paned_set_position (paned, most - 5);
  share = g_settings_get_int (lw_preferences_get (), "stage-share");

  gtk_widget_show (gtk_widget_get_first_child (GTK_WIDGET (studio->page)));
  LW_WAIT_UNTIL (gtk_paned_get_position (paned) < most - 5);
  g_assert_cmpint (g_settings_get_int (lw_preferences_get (), "stage-share"), ==, share);
  gtk_widget_hide (gtk_widget_get_first_child (GTK_WIDGET (studio->page)));
  LW_WAIT_UNTIL (gtk_paned_get_position (paned) == most - 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/preferences/remembered", test_remembered, NULL);
  lw_studio_add_test ("/preferences/divider-goes-back", test_divider_goes_back, NULL);
  lw_studio_add_test ("/preferences/dialog", test_dialog, NULL);
  lw_studio_add_test ("/preferences/new-device", test_new_device, NULL);
  lw_studio_add_test ("/preferences/missing-device", test_missing_device, NULL);
  lw_studio_add_test ("/preferences/shortcuts", test_shortcuts, NULL);
  g_test_add_func ("/preferences/timecode-ticks", test_timecode_ticks);

  return lw_studio_run_tests ();
}
