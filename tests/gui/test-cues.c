/* Editing cues with the pointer and the keys. */

#include "lw-ramp.h"
#include "lw-studio.h"
#include "timeline/cues/lw-cue-lane.h"
#include "timeline/cues/lw-word-lane.h"

#define FPS 10

/* "Oh" is O; "my" is MBP, AI and E. */
#define PROJECT(oh, second_phoneme)                                                                \
  "lipsync version 1\nline.wav\n10\n24\n1\n\tAda\n\tOh my\n\t1\n\t\tOh my\n\t\t2\n\t\t19\n\t\t2\n" \
  "\t\t\tOh 2 5 1\n\t\t\t\t2 " oh "\n\t\t\tmy 10 19 3\n\t\t\t\t10 MBP\n\t\t\t\t" second_phoneme    \
  " AI\n\t\t\t\t17 E\n"

#define OPENED "0:rest 2:O 6:rest 10:MBP 12:AI 17:E 20:rest"

static void
open_line (LwStudio *studio)
{
  lw_studio_open (studio, lw_studio_write (studio, "line.pgo", PROJECT ("O", "12")));
  lw_user_focus (studio->window);
}

static gboolean
has_cues (LwStudio *studio, const char *wanted)
{
  const LwDocument *document = lw_clip_get_document (studio->clip);
  const LwVoice *voice = lw_document_get_active_voice (document, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; voice != NULL && i < voice->cues->len; i++)
    g_string_append_printf (text, "%s%g:%s", i > 0 ? " " : "",
                            lw_voice_get_cue (voice, i)->start * lw_rate_get_fps (document->rate),
                            lw_voice_get_cue (voice, i)->shape);

  return g_pattern_match_simple (wanted, text->str);
}

static void
point (LwStudio *studio, GType lane, double frame)
{
  lw_user_point (lw_find_type (studio->window, lane),
                 LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, frame / FPS), 12);
}

static void
drag (LwStudio *studio, GType lane, double from, double to)
{
  point (studio, lane, from);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point (studio, lane, (from + to) / 2);
  point (studio, lane, to);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
}

static void
click (LwStudio *studio, double frame)
{
  drag (studio, LW_TYPE_CUE_LANE, frame, frame);
}

#define PRESS_FOR(studio, keys, cues)                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    lw_user_press (keys);                                                                          \
    LW_WAIT_UNTIL (has_cues (studio, cues));                                                       \
  }                                                                                                \
  G_STMT_END

static const char *
get_undo_label (LwStudio *studio)
{
  return lw_history_get_undo_label (lw_clip_get_history (studio->clip));
}

static void
test_round_trip (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "line.lipwright");
  const char *exported = lw_studio_get_path (studio, "fixed.pgo");
  g_autofree char *text = NULL;

  open_line (studio);
  drag (studio, LW_TYPE_CUE_LANE, 12, 14.2);
  LW_WAIT_UNTIL (has_cues (studio, "0:rest 2:O 6:rest 10:MBP 14:AI 17:E 20:rest"));
  click (studio, 4);
  PRESS_FOR (studio, "u", "0:rest 2:U 6:rest 10:MBP 14:AI 17:E 20:rest");

  PRESS_FOR (studio, "ctrl+z", "0:rest 2:O 6:rest 10:MBP 14:AI 17:E 20:rest");
  PRESS_FOR (studio, "ctrl+z", OPENED);
  g_assert_null (get_undo_label (studio));
  lw_studio_choose_from_menu (studio, "Edit", "Redo Move Boundary");
  PRESS_FOR (studio, "ctrl+shift+z", "0:rest 2:U 6:rest 10:MBP 14:AI 17:E 20:rest");

  LW_LEAKS_CHECK_NOW ();
  lw_user_press ("ctrl+s");
  lw_user_choose_file (project);
  LW_WAIT_UNTIL (
    g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (studio->window)), "line.lipwright"));
  lw_user_focus (studio->window);
  lw_user_press ("ctrl+w");
  LW_WAIT_UNTIL (studio->clip == NULL);

  lw_studio_open (studio, project);
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "papagayo"), exported);
  g_assert_true (g_file_get_contents (exported, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, PROJECT ("U", "14"));
}

static void
test_click (LwStudio *studio, gconstpointer data)
{
  open_line (studio);
  lw_studio_choose_from_menu (studio, "Edit", "Snap to Frames");

  /* On a boundary and on a cue, by a hand that slips a pixel or two. */
  drag (studio, LW_TYPE_CUE_LANE, 12, 12.05);
  drag (studio, LW_TYPE_CUE_LANE, 14, 14.05);
  LW_WAIT_UNTIL (G_APPROX_VALUE (lw_viewport_get_playhead (studio->viewport), 1.4, 0.01));
  g_assert_null (get_undo_label (studio));
  lw_studio_choose_from_menu (studio, "Edit", "Snap to Frames");

  point (studio, LW_TYPE_CUE_LANE, 4);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point (studio, LW_TYPE_CUE_LANE, 6);
  LW_WAIT_UNTIL (has_cues (studio, "0:rest 4:O 8:rest *"));
  PRESS_FOR (studio, "Escape", OPENED);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  g_assert_null (get_undo_label (studio));
}

static void
test_undo_in_drag (LwStudio *studio, gconstpointer data)
{
  open_line (studio);
  point (studio, LW_TYPE_CUE_LANE, 4);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  point (studio, LW_TYPE_CUE_LANE, 6);
  LW_WAIT_UNTIL (has_cues (studio, "0:rest 4:O 8:rest *"));
  PRESS_FOR (studio, "ctrl+z", OPENED);

  point (studio, LW_TYPE_CUE_LANE, 7);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  g_assert_true (has_cues (studio, OPENED));
  PRESS_FOR (studio, "ctrl+shift+z", "0:rest 4:O 8:rest *");
}

static void
test_word (LwStudio *studio, gconstpointer data)
{
  open_line (studio);
  drag (studio, LW_TYPE_WORD_LANE, 14, 12);
  LW_WAIT_UNTIL (has_cues (studio, "0:rest 2:O 6:rest 8:MBP 10:AI 15:E 18:rest"));
  PRESS_FOR (studio, "Delete", "0:rest 2:O 6:rest");

  /* A drag from a rest selects what it sweeps. */
  PRESS_FOR (studio, "ctrl+z", "* 15:E 18:rest");
  drag (studio, LW_TYPE_CUE_LANE, 21, 12);
  lw_user_click (lw_find_name (lw_find_type (studio->window, LW_TYPE_SHAPE_BAR), "FV"));
  LW_WAIT_UNTIL (has_cues (studio, "0:rest 2:O 6:rest 8:MBP 10:FV"));
}

static void
test_twos (LwStudio *studio, gconstpointer data)
{
  open_line (studio);
  lw_clip_set_recipe (studio->clip, "step", "2");

  /* The E is shown from 16, and the document has it from 17. */
  click (studio, 16.9);
  PRESS_FOR (studio, "l", "0:rest 2:O 6:rest 10:MBP 12:AI 16:L 20:rest");
  PRESS_FOR (studio, "period", "* 12:AI 18:L 22:rest");
}

static void
test_keys (LwStudio *studio, gconstpointer data)
{
  open_line (studio);
  lw_user_press ("ctrl+Right");
  lw_user_press ("ctrl+Right");
  PRESS_FOR (studio, "period", "0:rest 3:O 7:rest 10:MBP *");
  lw_user_press ("Right");
  PRESS_FOR (studio, "slash", "0:rest 3:O 4:etc 7:rest 10:MBP *");
  lw_user_press ("ctrl+shift+Left");
  lw_user_press ("ctrl+c");
  PRESS_FOR (studio, "equal", "0:rest 3:O 7:rest 10:MBP *");

  lw_user_press ("Left");
  PRESS_FOR (studio, "less", "0:rest 2:O 7:rest 10:MBP *");
  lw_user_press ("shift+Right");
  PRESS_FOR (studio, "ctrl+v", "* 10:MBP 12:O 13:etc 16:AI 17:E 20:rest");
  lw_user_press ("Home");
  PRESS_FOR (studio, "Insert", "0:etc 1:rest 2:O *");

  lw_user_press ("F2");
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_type ("wq");
  PRESS_FOR (studio, "Return", "0:WQ 1:rest 2:O *");
}

static void
test_bare_sound (LwStudio *studio, gconstpointer data)
{
  lw_studio_open (studio, lw_studio_write_ramp (studio, "line.wav"));
  lw_user_click_label (studio->window, "Add a Voice…");
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_type ("Ada");
  PRESS_FOR (studio, "Return", "0:rest");
  g_assert_cmpstr (lw_document_get_active_voice (lw_clip_get_document (studio->clip), NULL)->name,
                   ==, "Ada");

  lw_user_focus (studio->window);
  lw_user_press ("shift+Right");
  PRESS_FOR (studio, "a", "0:rest 10:AI 16:rest");
  lw_user_press ("shift+Right");
  PRESS_FOR (studio, "o", "0:rest 10:AI 20:O*");
  lw_studio_settle (studio);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.5, LW_ARKIT_JAW_OPEN), >, 0.1);

  /* While it plays, a key taps its shape in, whatever is selected. The loop keeps it playing. */
  lw_user_press ("ctrl+a");
  lw_user_press ("ctrl+l");
  lw_user_press ("space");
  LW_WAIT_UNTIL (lw_player_is_playing (studio->player));
  while (!has_cues (studio, "*MBP*"))
    lw_user_press ("m");
  g_assert_cmpstr (get_undo_label (studio), ==, "Tap Shape");

  lw_studio_choose_from_menu (studio, "Cues", "Remove the Voice");
  LW_WAIT_UNTIL (has_cues (studio, ""));
}

static void
test_open_tap (LwStudio *studio, gconstpointer data)
{
  LwCueSelection *selection;

  open_line (studio);
  selection = lw_timeline_get_cue_selection (studio->timeline);
  lw_viewport_set_playhead (studio->viewport, 0.6);
  lw_cue_selection_set_shape (selection, g_intern_string ("L"), TRUE);
  g_assert_true (has_cues (studio, "0:rest 2:O 6:L 10:MBP *"));

  /* Playback stops with no other tap. */
  g_object_notify (G_OBJECT (studio->player), "playing");
  g_assert_true (has_cues (studio, "0:rest 2:O 6:L 9:rest 10:MBP *"));
  lw_clip_undo (studio->clip);
  g_assert_true (has_cues (studio, OPENED));
}

static void
add_voice (LwStudio *studio)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "add-voice", NULL);
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_press ("Return");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  lw_user_focus (studio->window);
}

static void
test_many_voices (LwStudio *studio, gconstpointer data)
{
  GtkWidget *viewport;

  open_line (studio);
  add_voice (studio);
  lw_clip_set_recipe (studio->clip, "voice", "1");
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "remove-voice", NULL);
  add_voice (studio);
  g_assert_cmpstr (lw_document_get_active_voice (lw_clip_get_document (studio->clip), NULL)->name,
                   ==, "Voice 3");

  /* The newest is scrolled to. */
  gtk_paned_set_position (lw_studio_get_rows (studio), G_MAXINT);
  add_voice (studio);
  add_voice (studio);
  viewport =
    gtk_widget_get_ancestor (lw_find_type (studio->window, LW_TYPE_CUE_LANE), GTK_TYPE_VIEWPORT);
  LW_WAIT_UNTIL (
    gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport))) > 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_studio_add_test ("/cues/click", test_click, NULL);
  lw_studio_add_test ("/cues/many-voices", test_many_voices, NULL);
  lw_studio_add_test ("/cues/undo-in-drag", test_undo_in_drag, NULL);
  lw_studio_add_test ("/cues/word", test_word, NULL);
  lw_studio_add_test ("/cues/twos", test_twos, NULL);
  lw_studio_add_test ("/cues/keys", test_keys, NULL);
  lw_studio_add_test ("/cues/bare-sound", test_bare_sound, NULL);
  lw_studio_add_test ("/cues/open-tap", test_open_tap, NULL);
  lw_studio_add_test ("/cues/round-trip", test_round_trip, NULL);

  return lw_studio_run_tests ();
}
