/* Actions that add and remove the user's data folders. */

#include "dialogs/lw-choosers.h"
#include "lw-follow.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

/* Users who choose a root's expressions/ mean the root. */
static char *
dup_root (const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);

  return g_str_has_suffix (folder, G_DIR_SEPARATOR_S "expressions") ? g_path_get_dirname (folder)
                                                                    : g_steal_pointer (&folder);
}

static void
add_root (GtkWidget *window, const char *const *paths)
{
  g_autofree char *root = dup_root (paths[0]);
  g_autofree char *expressions = g_build_filename (root, "expressions", NULL);

  if (!g_file_test (root, G_FILE_TEST_IS_DIR) || !g_utf8_validate (root, -1, NULL))
    {
      g_autofree char *shown = g_filename_display_name (root);
      g_autofree char *cause =
        g_strdup_printf (_ ("%s is not a folder, or its name is not UTF-8"), shown);

      lw_show_error (window, _ ("Could Not Add the Folder"), cause);
      return;
    }

  lw_preferences_place_data_root (root, TRUE);
  if (!g_file_test (expressions, G_FILE_TEST_IS_DIR))
    lw_window_toast (
      LW_WINDOW (window),
      _ ("Added, but expressions are read only from a folder “expressions” within it"), FALSE);
}

static void
activate_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_folder (data, _ ("Add a Data Folder"), NULL, add_root);
}

static void
activate_add (GSimpleAction *action, GVariant *path, gpointer data)
{
  add_root (data, (const char *const[]){ g_variant_get_string (path, NULL), NULL });
}

static void
activate_remove (GSimpleAction *action, GVariant *path, gpointer data)
{
  lw_preferences_place_data_root (g_variant_get_string (path, NULL), FALSE);
}

static void
tell_workspace (LwWorkspace *workspace)
{
  g_auto (GStrv) roots = g_settings_get_strv (lw_preferences_get (), "data-roots");

  lw_workspace_set_data_roots (workspace, (const char *const *) roots);
}

void
lw_window_add_data_root_actions (LwWindow *window)
{
  static const GActionEntry entries[] = {
    { "choose-data-root", activate_choose },
    { "add-data-root", activate_add, "s" },
    { "remove-data-root", activate_remove, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  lw_follow (lw_preferences_get (), "changed::data-roots", tell_workspace,
             lw_window_get_workspace (window));
}
