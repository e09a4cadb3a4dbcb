/* Several clips in one window, each on a page of its own. */

#include "lw-studio.h"

static void
act (LwStudio *studio, const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), action, NULL);
  lw_studio_settle (studio);
}

static gboolean
can (LwStudio *studio, const char *action)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), action);
}

static LwClip *
open_beside (LwStudio *studio, const char *name, const char *cues)
{
  lw_window_open (studio->window, (const char *[]){ lw_studio_write (studio, name, cues), NULL },
                  LW_OPEN_BESIDE);
  lw_studio_settle (studio);

  return studio->clip;
}

static void
test_each_keeps_its_own (LwStudio *studio, gconstpointer data)
{
  LwClip *first = open_beside (studio, "a.tsv", LW_STUDIO_CUES);

  lw_clip_set_recipe (first, "intensity", "0.5");
  lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN);
  act (studio, "select-all");

  open_beside (studio, "b.tsv", "0\tX\n3\tX\n");
  g_assert_false (can (studio, "undo"));
  g_assert_false (can (studio, "copy"));
  g_assert_cmpfloat (lw_player_get_position (studio->player), ==, 0);

  lw_workspace_close_active (studio->workspace);
  g_assert_true (studio->clip == first);
  g_assert_true (can (studio, "copy"));
  g_assert_cmpfloat (lw_player_get_position (studio->player), ==, 0.375);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (studio->window)), ==, "• a.tsv – Lipwright");

  act (studio, "undo");
  g_assert_false (lw_settings_is_set (lw_clip_get_document (first)->recipe, "intensity"));
}

static void
test_paste_into_the_next (LwStudio *studio, gconstpointer data)
{
  open_beside (studio, "a.tsv", LW_STUDIO_CUES);
  act (studio, "select-all");
  act (studio, "copy");

  lw_studio_open (studio, lw_studio_write (studio, "b.tsv", "0\tX\n3\tX\n"));
  act (studio, "paste");
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN), >, 0.1);
}

static void
answer (const char *about, const char *button)
{
  GtkWidget *dialog;

  LW_WAIT_UNTIL ((dialog = lw_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL
                 && strstr (adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (dialog)), about)
                      != NULL);
  lw_user_focus (dialog);
  lw_user_click_label (dialog, button);
}

/* A Cancel also takes back the Discard before it. */
static void
test_closing_asks_about_each (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GPtrArray) drafts = NULL;

  lw_clip_set_recipe (open_beside (studio, "a.tsv", LW_STUDIO_CUES), "intensity", "0.5");
  lw_clip_set_recipe (open_beside (studio, "b.tsv", LW_STUDIO_CUES), "intensity", "0.5");
  open_beside (studio, "c.tsv", LW_STUDIO_CUES);

  gtk_window_close (GTK_WINDOW (studio->window));
  answer ("a.tsv", "Discard");
  answer ("b.tsv", "Cancel");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);

  lw_workspace_close_all (studio->workspace);
  lw_studio_settle (studio);
  drafts = lw_draft_claim_all ();
  g_assert_cmpuint (drafts->len, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/pages/each-keeps-its-own", test_each_keeps_its_own, NULL);
  lw_studio_add_test ("/pages/paste-into-the-next", test_paste_into_the_next, NULL);
  lw_studio_add_test ("/pages/closing-asks-about-each", test_closing_asks_about_each, NULL);

  return lw_studio_run_tests ();
}
