/* An episode in the window: the list of lines, its dialogs, and Export All. */

#include <glib/gstdio.h>

#include "lines/lw-columns-dialog.h"
#include "lines/lw-targets-dialog.h"
#include "lw-studio.h"

#define SPOKEN "Bring me a map"
#define MISREAD "Quarterly shipping costs rose sharply"
#define WORST 13

/* The sounds vo_01.wav and on, which all say the same. */
static void
record (LwStudio *studio, guint n_lines)
{
  const char *first = lw_studio_get_path (studio, "vo_01.wav");
  g_autofree char *bytes = NULL;
  gsize size;

  LW_RUN ("espeak-ng", "-v", "en-us", "-w", first, SPOKEN);
  g_assert_true (g_file_get_contents (first, &bytes, &size, NULL));
  for (guint i = 2; i <= n_lines; i++)
    {
      g_autofree char *name = g_strdup_printf ("vo_%02u.wav", i);

      g_assert_true (g_file_set_contents_full (lw_studio_get_path (studio, name), bytes,
                                               (gssize) size, 0, 0600, NULL));
    }
}

static const char *
write_sheet (LwStudio *studio, const char *headings, guint n_lines)
{
  g_autoptr (GString) text = g_string_new (headings);

  for (guint i = 1; i <= n_lines; i++)
    g_string_append_printf (text, "\nvo_%02u,%s,%s", i, i % 2 == 1 ? "ANN" : "<b>BOB",
                            i == WORST ? MISREAD : SPOKEN);

  return lw_studio_write (studio, "ep.csv", text->str);
}

static LwOpenEpisode *
settle (LwStudio *studio)
{
  LwOpenEpisode *episode;

  LW_WAIT_UNTIL ((episode = lw_workspace_get_episode (studio->workspace)) != NULL
                 && lw_open_episode_is_settled (episode));
  lw_studio_settle (studio);

  return episode;
}

static void
await_line (LwStudio *studio, const char *id)
{
  LwOpenLine *line = lw_open_episode_find_line (lw_workspace_get_episode (studio->workspace), id);

  g_assert_nonnull (line);
  LW_WAIT_UNTIL (lw_window_get_line (studio->window) == line);
}

static void
act (LwStudio *studio, const char *action, GVariant *parameter)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), action));
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), action, parameter);
}

static void
answer (LwStudio *studio, const char *typed)
{
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_press ("ctrl+a");
  lw_user_type (typed);
  lw_user_press ("Return");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  lw_user_focus (studio->window);
}

static char *
read_output (const char *folder, guint number)
{
  g_autofree char *path = g_strdup_printf ("%s/vo_%02u.anim", folder, number);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  return text;
}

static void
assert_same_as_cli (LwStudio *studio, const char *episode, guint n_lines)
{
  const char *folder = lw_studio_get_path (studio, "ep-unity");
  const char *aside = lw_studio_get_path (studio, "from-window");

  g_assert_no_errno (g_rename (folder, aside));
  LW_RUN (g_getenv ("LIPWRIGHT_CLI"), "batch", episode);
  for (guint i = 1; i <= n_lines; i++)
    {
      g_autofree char *from_window = read_output (aside, i);
      g_autofree char *from_cli = read_output (folder, i);

      g_assert_cmpstr (from_window, ==, from_cli);
    }
}

static void
test_sheet_to_export (LwStudio *studio, gconstpointer data)
{
  const char *saved = lw_studio_get_path (studio, "ep.lipwright-episode");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  LwOpenEpisode *episode;
  LwOpenLine *worst;
  GtkWidget *dialog;

  record (studio, 20);
  LW_STUDIO_DROP (studio, write_sheet (studio, "Id,Speaker,Text", 20));
  episode = settle (studio);
  worst = lw_open_episode_find_line (episode, "vo_13");
  g_assert_nonnull (lw_find_label (lw_window_get_line_list (studio->window), "<b>BOB"));

  lw_user_click (lw_find_action (studio->window, "win.worst-first"));
  await_line (studio, "vo_13");
  g_assert_cmpfloat (lw_open_line_get_confidence (worst), <, 0.5);

  lw_user_press ("ctrl+t");
  answer (studio, SPOKEN);
  settle (studio);
  g_assert_cmpfloat (lw_open_line_get_confidence (worst), ==,
                     lw_open_line_get_confidence (lw_open_episode_find_line (episode, "vo_01")));

  /* With no target yet, Export All asks for one. */
  lw_user_click (lw_find_action (studio->window, "win.export-all"));
  dialog = lw_find_window_soon (LW_TYPE_TARGETS_DIALOG);
  lw_user_focus (dialog);
  g_assert_nonnull (lw_find_label (dialog, "With no character*"));
  lw_user_click (lw_find_action (dialog, "dialog.accept"));
  LW_WAIT_UNTIL (lw_find_label (studio->window, "20 written") != NULL);
  g_assert_nonnull (lw_find_label (studio->window, "Show Notes"));
  before = read_output (lw_studio_get_path (studio, "ep-unity"), WORST);

  lw_user_focus (studio->window);
  act (studio, "seek", g_variant_new_double (0.3));
  act (studio, "select-next", g_variant_new_int32 (1));
  act (studio, "set-shape", g_variant_new_string ("OY"));
  g_assert_cmpint (lw_open_line_get_status (worst), ==, LW_OPEN_LINE_FIXED);

  /* The line that was fixed is still the first. */
  lw_user_press ("ctrl+Return");
  await_line (studio, "vo_01");
  lw_user_press ("Page_Up");
  await_line (studio, "vo_13");
  g_assert_cmpint (lw_open_line_get_status (worst), ==, LW_OPEN_LINE_APPROVED);
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), "undo"));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (studio->window)), ==,
                   "• ep · vo_13 – Lipwright");

  lw_user_press ("ctrl+shift+e");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "1 written, 19 up to date") != NULL);
  after = read_output (lw_studio_get_path (studio, "ep-unity"), WORST);
  g_assert_cmpstr (before, !=, after);

  act (studio, "save-to", g_variant_new_string (saved));
  settle (studio);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (studio->window)), ==,
                   "ep · vo_13 – Lipwright");
  assert_same_as_cli (studio, saved, 20);
}

static void
test_search_and_problems (LwStudio *studio, gconstpointer data)
{
  GtkWidget *list;

  record (studio, 3);
  lw_studio_open (studio, write_sheet (studio, "id,speaker,text", 4));
  settle (studio);
  list = GTK_WIDGET (lw_window_get_line_list (studio->window));

  lw_user_press ("ctrl+shift+f");
  lw_user_type ("map bob");
  lw_user_press ("Return");
  await_line (studio, "vo_02");
  g_assert_null (lw_find_label (list, "vo_03"));

  /* It steps among the matches, even to a line with no sound. */
  lw_user_press ("Page_Down");
  await_line (studio, "vo_04");
  g_assert_false (
    g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), "approve-line"));
  lw_user_click_label (list, "vo_02");
  await_line (studio, "vo_02");

  /* The arrows go on from the active line, wherever the last click was. */
  lw_user_press ("Page_Down");
  await_line (studio, "vo_04");
  lw_user_press ("Up");
  await_line (studio, "vo_02");

  lw_user_click (lw_find_type (list, GTK_TYPE_MENU_BUTTON));
  LW_WAIT_UNTIL (lw_find_type (list, GTK_TYPE_POPOVER) != NULL);
  lw_user_click_label (lw_find_type (list, GTK_TYPE_POPOVER), "*vo_04*");
  await_line (studio, "vo_04");
}

static void
test_own_settings_and_guard (LwStudio *studio, gconstpointer data)
{
  LwOpenLine *line;
  GtkWidget *question;

  record (studio, 2);
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "open-files",
                                  g_variant_new_strv ((const char *[]){ studio->folder }, 1));
  line = lw_open_episode_get_active (settle (studio));

  lw_user_click_label (lw_window_get_line_list (studio->window), "Change this line only");
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  g_assert_true (lw_open_line_is_overridden (line));
  lw_user_click_label (studio->window, "Reset (1)");
  g_assert_false (lw_open_line_is_overridden (line));

  /* One question is for all the lines, and outlasts a step to another. */
  act (studio, "approve-line", NULL);
  await_line (studio, "vo_02");
  act (studio, "ask-close", NULL);
  question = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  act (studio, "step-line", g_variant_new_int32 (-1));
  await_line (studio, "vo_01");
  lw_user_focus (question);
  lw_user_click_label (question, "Discard");
  LW_WAIT_UNTIL (lw_workspace_get_episode (studio->workspace) == NULL);
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  g_assert_null (lw_find_type (studio->window, LW_TYPE_LINE_LIST));
}

static void
count (int *n_calls)
{
  (*n_calls)++;
}

static void
test_playing (LwStudio *studio, gconstpointer data)
{
  int n_changes = 0;

  record (studio, 3);
  lw_studio_open (studio, studio->folder);
  settle (studio);
  g_signal_connect_swapped (studio->player, "notify::playing", G_CALLBACK (count), &n_changes);

  act (studio, "show-line-at", g_variant_new ("(sd)", "vo_03", 0.5));
  await_line (studio, "vo_03");
  g_assert_cmpfloat (lw_player_get_position (studio->player), ==, 0.5);
  g_assert_cmpint (n_changes, ==, 0);

  lw_user_press ("shift+space");
  LW_WAIT_UNTIL (n_changes > 0);
  lw_player_pause (studio->player);

  n_changes = 0;
  act (studio, "play-each-line", NULL);
  act (studio, "show-line", g_variant_new_string ("vo_01"));
  await_line (studio, "vo_01");
  g_assert_cmpint (n_changes, >, 0);
  g_signal_handlers_disconnect_by_data (studio->player, &n_changes);
}

static void
test_choose_columns (LwStudio *studio, gconstpointer data)
{
  GtkWidget *dialog;
  LwOpenLine *line;

  record (studio, 3);
  lw_studio_open (studio, write_sheet (studio, "Alpha,Beta,Gamma", 3));
  dialog = lw_find_window_soon (LW_TYPE_COLUMNS_DIALOG);
  lw_user_focus (dialog);
  g_assert_false (gtk_widget_is_sensitive (lw_find_action (dialog, "dialog.read")));

  gtk_drop_down_set_selected (GTK_DROP_DOWN (lw_find_name (dialog, "id")), 1);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (lw_find_name (dialog, "text")), 3);
  g_assert_nonnull (lw_find_label (dialog, SPOKEN));
  lw_user_click (lw_find_action (dialog, "dialog.read"));
  line = lw_open_episode_find_line (settle (studio), "vo_02");
  g_assert_cmpstr (lw_open_line_get_text (line), ==, SPOKEN);
  g_assert_cmpstr (lw_open_line_get_speaker (line), ==, "");

  act (studio, "choose-columns", NULL);
  dialog = lw_find_window_soon (LW_TYPE_COLUMNS_DIALOG);
  lw_user_focus (dialog);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (lw_find_name (dialog, "speaker")), 2);
  lw_user_click (lw_find_action (dialog, "dialog.read"));
  LW_WAIT_UNTIL (lw_find_label (lw_window_get_line_list (studio->window), "<b>BOB") != NULL);
}

static void
test_closed_while_exporting (LwStudio *studio, gconstpointer data)
{
  AdwMessageDialog *question;

  record (studio, 3);
  lw_studio_open (studio, write_sheet (studio, "Id,Speaker,Text", 3));
  settle (studio);
  act (studio, "set-targets",
       g_variant_new_parsed ("[('moho', %s)]", lw_studio_get_path (studio, "out")));
  act (studio, "save-to", g_variant_new_string (lw_studio_get_path (studio, "ep")));
  settle (studio);

  act (studio, "export-all", NULL);
  act (studio, "ask-close", NULL);
  question = ADW_MESSAGE_DIALOG (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  g_assert_cmpstr (adw_message_dialog_get_heading (question), ==, "Stop Exporting?");
  g_assert_nonnull (lw_workspace_get_episode (studio->workspace));

  lw_user_focus (question);
  lw_user_click (lw_find_label (question, "Stop"));
  LW_WAIT_UNTIL (lw_workspace_get_episode (studio->workspace) == NULL);
}

/* Only ANN has a character, and vo_02 is BOB's. */
static void
test_lent_character (LwStudio *studio, gconstpointer data)
{
  const char *path = lw_studio_get_path (studio, "vo_02.anim");
  g_autofree char *alone = NULL;
  g_autofree char *again = NULL;
  g_autofree char *with_all = NULL;
  GtkWidget *dialog;

  record (studio, 2);
  LW_STUDIO_DROP (studio, write_sheet (studio, "Id,Speaker,Text", 2));
  settle (studio);
  lw_workspace_use_character (studio->workspace,
                              lw_studio_write (studio, "ann.gltf", LW_STUDIO_MODEL));
  LW_WAIT_UNTIL (lw_clip_get_character (studio->clip) != NULL);
  act (studio, "step-line", g_variant_new_int32 (1));
  await_line (studio, "vo_02");
  settle (studio);

  act (studio, "export-all", NULL);
  dialog = lw_find_window_soon (LW_TYPE_TARGETS_DIALOG);
  lw_user_focus (dialog);
  lw_user_click (lw_find_action (dialog, "dialog.accept"));
  LW_WAIT_UNTIL (lw_find_label (studio->window, "2 written") != NULL);
  with_all = read_output (lw_studio_get_path (studio, "ep-unity"), 2);
  g_assert_nonnull (strstr (with_all, "Fcl_MTH_A"));

  lw_user_focus (studio->window);
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "unity"), path);
  alone = read_output (studio->folder, 2);
  g_assert_cmpstr (alone, ==, with_all);

  g_assert_no_errno (g_unlink (path));
  act (studio, "export-again", NULL);
  LW_WAIT_UNTIL (g_file_test (path, G_FILE_TEST_EXISTS));
  again = read_output (studio->folder, 2);
  g_assert_cmpstr (again, ==, with_all);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_studio_add_test ("/lines/sheet-to-export", test_sheet_to_export, NULL);
  lw_studio_add_test ("/lines/search-and-problems", test_search_and_problems, NULL);
  lw_studio_add_test ("/lines/own-settings-and-guard", test_own_settings_and_guard, NULL);
  lw_studio_add_test ("/lines/playing", test_playing, NULL);
  lw_studio_add_test ("/lines/choose-columns", test_choose_columns, NULL);
  lw_studio_add_test ("/lines/closed-while-exporting", test_closed_while_exporting, NULL);
  lw_studio_add_test ("/lines/chooser/lent-character", test_lent_character, NULL);

  return lw_studio_run_tests ();
}
