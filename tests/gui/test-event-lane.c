/* Editing events by pointer and by key. */

#include "dialogs/lw-event-dialog.h"
#include "lw-studio.h"
#include "timeline/items/lw-event-lane.h"

static const char *
get_undo_label (LwStudio *studio)
{
  return lw_history_get_undo_label (lw_clip_get_history (studio->clip));
}

static gboolean
has_events (LwStudio *studio, const char *expected)
{
  const GPtrArray *events = lw_clip_get_document (studio->clip)->events;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      g_string_append_printf (text, "%s@%g", event->name, event->time);
      if (event->duration > 0)
        g_string_append_printf (text, "+%g", event->duration);
      g_string_append_printf (text, "%s ", event->payload != NULL ? event->payload : "");
    }

  return g_str_equal (g_strchomp (text->str), expected);
}

static void
open_cues (LwStudio *studio, const char *option, const char *value)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_clip_set_recipe (studio->clip, option, value);
  lw_studio_settle (studio);
  lw_user_focus (studio->window);
}

static void
point_at (LwStudio *studio, double time)
{
  lw_user_point (lw_find_type (studio->window, LW_TYPE_EVENT_LANE),
                 LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, time), 12);
}

static void
click_at (LwStudio *studio, double time)
{
  point_at (studio, time);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
}

static void
double_click_at (LwStudio *studio, double time)
{
  point_at (studio, time);
  lw_user_double_click ();
}

static void
drag (LwStudio *studio, double from, double to)
{
  point_at (studio, from);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point_at (studio, (from + to) / 2);
  point_at (studio, to);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
}

static void
test_pointer (LwStudio *studio, gconstpointer data)
{
  GtkWidget *dialog;

  open_cues (studio, "event", NULL);
  double_click_at (studio, 0.3);
  dialog = lw_find_window_soon (LW_TYPE_EVENT_DIALOG);
  lw_user_focus (dialog);
  lw_user_type ("slam\t\t\t0,2\t{\"a\": 1");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (lw_find_label (dialog, "*must be a JSON object*") != NULL);
  g_assert_null (get_undo_label (studio));
  lw_user_type ("}");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (has_events (studio, "slam@0.3+0.2{\"a\": 1}"));

  lw_user_focus (studio->window);
  drag (studio, 0.4, 0.7);
  LW_WAIT_UNTIL (has_events (studio, "slam@0.6+0.2{\"a\": 1}"));
  drag (studio, 0.8, 1);
  LW_WAIT_UNTIL (has_events (studio, "slam@0.6+0.4{\"a\": 1}"));

  lw_user_press ("ctrl+z");
  lw_user_press ("ctrl+z");
  LW_WAIT_UNTIL (has_events (studio, "slam@0.3+0.2{\"a\": 1}"));
  g_assert_cmpstr (get_undo_label (studio), ==, "Place Event");
}

static void
test_keys (LwStudio *studio, gconstpointer data)
{
  open_cues (studio, "event", "0.203=a, 0.5=b");
  click_at (studio, 0.203);
  g_assert_true (has_events (studio, ""));

  lw_user_press ("period");
  LW_WAIT_UNTIL (has_events (studio, "a@0.213 b@0.5"));
  lw_user_press ("ctrl+Right");
  lw_user_press ("ctrl+c");
  click_at (studio, 0.9);
  lw_user_press ("ctrl+v");
  LW_WAIT_UNTIL (has_events (studio, "a@0.213 b@0.5 b@0.9"));

  lw_user_press ("F2");
  lw_user_focus (lw_find_window_soon (LW_TYPE_EVENT_DIALOG));
  lw_user_type ("c");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (has_events (studio, "a@0.213 b@0.5 c@0.9"));

  lw_user_focus (studio->window);
  lw_user_press ("ctrl+shift+Left");
  lw_user_press ("Delete");
  LW_WAIT_UNTIL (has_events (studio, "a@0.213"));
  g_assert_cmpstr (get_undo_label (studio), ==, "Delete Events");
}

static void
test_menu_selects (LwStudio *studio, gconstpointer data)
{
  open_cues (studio, "event", NULL);
  lw_viewport_set_playhead (studio->viewport, 0.5);
  lw_studio_choose_from_menu (studio, "Track", "Place an Event*");
  lw_user_focus (lw_find_window_soon (LW_TYPE_EVENT_DIALOG));
  lw_user_type ("a");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (has_events (studio, "a@0.5"));

  lw_user_focus (studio->window);
  lw_user_press ("period");
  LW_WAIT_UNTIL (has_events (studio, "a@0.51"));
}

static void
test_frames (LwStudio *studio, gconstpointer data)
{
  open_cues (studio, "event", NULL);
  lw_viewport_set_time_display (studio->viewport, LW_TIME_FRAMES);
  lw_studio_choose_from_menu (studio, "Track", "Place an Event*");
  lw_user_focus (lw_find_window_soon (LW_TYPE_EVENT_DIALOG));

  /* These cues count hundredths, from frame 1. */
  lw_user_type ("a\t\t31\t20");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (has_events (studio, "a@0.3+0.2"));
}

static void
test_read_only (LwStudio *studio, gconstpointer data)
{
  const char *path = lw_studio_write (studio, "events.json", "[{\"t\": 0.5, \"name\": \"bell\"}]");
  const LwDocument *before;

  open_cues (studio, "events-file", path);
  before = lw_clip_get_document (studio->clip);
  drag (studio, 0.5, 0.8);
  double_click_at (studio, 0.5);
  LW_WAIT_UNTIL (lw_find_label (studio->window, "Read-only*") != NULL);
  lw_user_press ("Delete");

  g_assert_true (lw_clip_get_document (studio->clip) == before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/event-lane/pointer", test_pointer, NULL);
  lw_studio_add_test ("/event-lane/keys", test_keys, NULL);
  lw_studio_add_test ("/event-lane/menu-selects", test_menu_selects, NULL);
  lw_studio_add_test ("/event-lane/frames", test_frames, NULL);
  lw_studio_add_test ("/event-lane/read-only", test_read_only, NULL);

  return lw_studio_run_tests ();
}
