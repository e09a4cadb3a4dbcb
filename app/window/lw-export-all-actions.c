/* Export All, and its targets. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-option-control.h"
#include "lines/lw-targets-dialog.h"
#include "lw-actions.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

#define MAX_FAILURES_SHOWN 8

static LwOpenEpisode *
get_episode (LwWindow *window)
{
  return lw_workspace_get_episode (lw_window_get_workspace (window));
}

static void
show_targets (LwWindow *window, gboolean exports)
{
  gtk_window_present (GTK_WINDOW (
    lw_targets_dialog_new (GTK_WINDOW (window), lw_window_get_workspace (window), exports)));
}

static void
activate_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_option_control_finish_typing (data);
  if (lw_open_episode_get_episode (get_episode (data))->targets->len > 0)
    lw_open_episode_export_all (get_episode (data));
  else
    show_targets (data, TRUE);
}

static void
activate_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_open_episode_cancel_export (get_episode (data));
}

static void
activate_edit_targets (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  show_targets (data, FALSE);
}

/* Takes pairs of a format's id and a folder. */
static void
activate_set_targets (GSimpleAction *action, GVariant *pairs, gpointer data)
{
  g_autoptr (GPtrArray) targets =
    g_ptr_array_new_with_free_func ((GDestroyNotify) lw_episode_target_unref);

  for (gsize i = 0; i < g_variant_n_children (pairs); i++)
    {
      g_autoptr (GError) error = NULL;
      const LwFormat *format;
      const char *id, *folder;

      g_variant_get_child (pairs, i, "(&s&s)", &id, &folder);
      format = lw_format_find_writer (id, &error);
      if (format == NULL)
        {
          lw_show_error (data, _ ("Could Not Export"), error->message);
          return;
        }

      g_ptr_array_add (targets, lw_episode_target_new (format, NULL, folder));
    }

  lw_open_episode_set_targets (get_episode (data), targets);
}

static void
on_exported (LwWindow *window, const char *summary, char **failures, gboolean was_cancelled)
{
  guint n_failures = failures != NULL ? g_strv_length (failures) : 0;
  g_autofree char *stopped = g_strdup_printf (_ ("Stopped: %s"), summary);
  g_autoptr (GString) causes = g_string_new (_ ("Not written:"));

  if (was_cancelled || n_failures == 0)
    {
      lw_window_toast (window, was_cancelled ? stopped : summary, FALSE);
      return;
    }

  for (guint i = 0; i < MIN (n_failures, MAX_FAILURES_SHOWN); i++)
    g_string_append_printf (causes, "\n%s", failures[i]);
  if (n_failures > MAX_FAILURES_SHOWN)
    g_string_append_printf (causes, _ ("\nand %u more"), n_failures - MAX_FAILURES_SHOWN);
  lw_show_error (GTK_WIDGET (window), summary, causes->str);
}

static void
update_actions (LwWindow *window)
{
  gboolean is_open = get_episode (window) != NULL;
  gboolean is_exporting = is_open && lw_open_episode_is_exporting (get_episode (window));

  lw_action_set_enabled (window, "export-all", is_open && !is_exporting);
  lw_action_set_enabled (window, "cancel-export", is_exporting);
  lw_action_set_enabled (window, "edit-targets", is_open && !is_exporting);
  lw_action_set_enabled (window, "set-targets", is_open);
}

void
lw_window_add_export_all_actions (LwWindow *window)
{
  static const GActionEntry entries[] = {
    { "export-all", activate_export },
    { "cancel-export", activate_cancel },
    { "edit-targets", activate_edit_targets },
    { "set-targets", activate_set_targets, "a(ss)" },
  };
  GSignalGroup *signals = lw_window_get_episode_signals (window);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_group_connect_swapped (signals, "exported", G_CALLBACK (on_exported), window);
  g_signal_group_connect_swapped (signals, "notify::exporting", G_CALLBACK (update_actions),
                                  window);
  lw_follow (lw_window_get_workspace (window), "notify::episode", update_actions, window);
}
