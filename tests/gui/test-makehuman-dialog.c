#include <glib/gstdio.h>

#include "dialogs/lw-makehuman-dialog.h"
#include "lw-leaks.h"
#include "lw-preferences.h"
#include "lw-studio.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\ng body\nf 1 2 3\n"
#define CHILD "obj_file a.obj\nverts 0\n0\n1\n2\n"

static const char *
put (LwStudio *studio, const char *name, const char *text)
{
  g_autofree char *folder = g_path_get_dirname (lw_studio_get_path (studio, name));

  g_mkdir_with_parents (folder, 0700);
  return lw_studio_write (studio, name, text);
}

static void
on_set_character (GSimpleAction *action, GVariant *parameter, char **path)
{
  *path = g_variant_dup_string (parameter, NULL);
}

static GtkWidget *
open_dialog (LwStudio *studio)
{
  GtkWidget *dialog;

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "build-character", NULL);
  dialog = lw_find_window_soon (LW_TYPE_MAKEHUMAN_DIALOG);
  lw_user_focus (dialog);

  return dialog;
}

static void
test_build (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GSimpleAction) spy = g_simple_action_new ("set-character", G_VARIANT_TYPE_STRING);
  const char *output = lw_studio_get_path (studio, "me.glb");
  const char *root = lw_studio_get_path (studio, "data");
  const char *teeth = put (studio, "data/teeth/first.mhclo", CHILD);
  const char *hair = put (studio, "data/hair/<b>&.mhclo", CHILD);
  g_autofree char *shown = NULL;
  g_autofree char *bytes = NULL;
  gsize size;
  GtkWidget *dialog;

  put (studio, "data/3dobjs/base.obj", TRIANGLE);
  put (studio, "data/teeth/second.mhclo", CHILD);
  put (studio, "data/teeth/a.obj", TRIANGLE);
  put (studio, "data/hair/a.obj", TRIANGLE);
  g_signal_connect (spy, "activate", G_CALLBACK (on_set_character), &shown);
  g_action_map_add_action (G_ACTION_MAP (studio->window), G_ACTION (spy));

  dialog = open_dialog (studio);
  LW_WAIT_UNTIL (lw_find_label (dialog, "The base mesh was not found*") != NULL);
  g_assert_false (gtk_widget_is_sensitive (lw_find_action (dialog, "dialog.build")));

  LW_LEAKS_CHECK_NOW ();
  lw_user_click (lw_find_action (dialog, "dialog.add-folder"));
  lw_user_choose_file (root);
  LW_WAIT_UNTIL (lw_find_label (dialog, "Has the base mesh") != NULL);
  g_assert_nonnull (lw_find_label (dialog, "The pack visemes02 is not installed"));
  lw_user_click_label (dialog, "<b>&");

  put (studio, "data/targets/viseme_sil.target", "");
  lw_user_click (lw_find_action (dialog, "dialog.recheck"));
  LW_WAIT_UNTIL (lw_find_label (dialog, "The pack visemes02 has only 1 of its 15 targets") != NULL);
  g_assert_true (gtk_check_button_get_active (GTK_CHECK_BUTTON (lw_find_name (dialog, teeth))));
  g_assert_true (gtk_check_button_get_active (GTK_CHECK_BUTTON (lw_find_name (dialog, hair))));

  lw_user_click (lw_find_action (dialog, "dialog.build"));
  lw_user_choose_file (output);
  lw_studio_dismiss_error (studio, "*visemes02 is incomplete*slots have no target: PP, FF*");
  g_assert_cmpstr (shown, ==, output);
  g_assert_null (lw_find_window (LW_TYPE_MAKEHUMAN_DIALOG));

  /* The JSON, which follows a header of 20 bytes. */
  g_assert_true (g_file_get_contents (output, &bytes, &size, NULL) && size > 20);
  g_assert_true (g_pattern_match_simple ("*\"first\"*\"<b>&\"*\"viseme_sil\"*", bytes + 20));
  g_assert_null (strstr (bytes + 20, "\"second\""));
  g_settings_reset (lw_preferences_get (), "data-roots");
}

static void
test_broken_child (LwStudio *studio, gconstpointer data)
{
  const char *roots[] = { lw_studio_get_path (studio, "data"), NULL };
  GtkWidget *dialog;

  put (studio, "data/3dobjs/base.obj", TRIANGLE);
  put (studio, "data/eyes/blue.mhclo", CHILD);
  g_settings_set_strv (lw_preferences_get (), "data-roots", roots);

  dialog = open_dialog (studio);
  LW_WAIT_UNTIL (lw_find_label (dialog, "blue") != NULL);
  lw_user_click (lw_find_action (dialog, "dialog.build"));
  lw_studio_dismiss_error (studio, "blue.mhclo: “a.obj” is missing*");

  lw_user_focus (dialog);
  lw_user_click (lw_find_action (dialog, "dialog.remove-folder"));
  LW_WAIT_UNTIL (lw_find_label (dialog, "The base mesh was not found*") != NULL);

  lw_user_press ("Escape");
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_MAKEHUMAN_DIALOG) == NULL);
  g_settings_reset (lw_preferences_get (), "data-roots");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_studio_add_test ("/makehuman-dialog/broken-child", test_broken_child, NULL);
  lw_studio_add_test ("/makehuman-dialog/build", test_build, NULL);

  return lw_studio_run_tests ();
}
