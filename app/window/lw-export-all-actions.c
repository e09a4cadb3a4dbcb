/* Export All, and its targets. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-option-control.h"
#include "lines/lw-targets-dialog.h"
#include "lw-actions.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

#define MAX_FAILURES_SHOWN 50
#define REPORT_KEY "lw-report"
#define REPORT_WIDTH 640
#define REPORT_HEIGHT 260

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

static char *
dup_report (char **failures, const LwNotes *notes)
{
  guint n_failures = failures != NULL ? g_strv_length (failures) : 0;
  GString *text = g_string_new (n_failures > 0 ? _ ("Not written:") : NULL);

  for (guint i = 0; i < MIN (n_failures, MAX_FAILURES_SHOWN); i++)
    g_string_append_printf (text, "\n%s", failures[i]);
  if (n_failures > MAX_FAILURES_SHOWN)
    g_string_append_printf (text, _ ("\nand %u more"), n_failures - MAX_FAILURES_SHOWN);

  if (notes->len > 0)
    g_string_append_printf (text, "%s%s", n_failures > 0 ? "\n\n" : "",
                            _ ("Notes, each for its first line only:"));
  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "\n%s", lw_notes_get (notes, i)->text);

  return g_string_free (text, FALSE);
}

static void
show_report (LwWindow *window, const char *heading, const char *report)
{
  g_autofree char *valid = g_utf8_make_valid (report, -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "yalign", 0.0,
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  AdwMessageDialog *dialog = g_object_new (
    ADW_TYPE_MESSAGE_DIALOG, "transient-for", window, "destroy-with-parent", TRUE, "heading",
    heading, "extra-child",
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "width-request", REPORT_WIDTH,
                  "max-content-height", REPORT_HEIGHT, "propagate-natural-height", TRUE,
                  "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL),
    NULL);

  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_notes_wanted (AdwToast *toast, LwWindow *window)
{
  show_report (window, _ ("Notes"), g_object_get_data (G_OBJECT (toast), REPORT_KEY));
}

static void
on_exported (
  LwWindow *window, const char *summary, char **failures, gboolean was_cancelled, LwNotes *notes)
{
  g_autofree char *stopped = g_strdup_printf (_ ("Stopped: %s"), summary);
  g_autofree char *report = dup_report (failures, notes);
  AdwToast *toast;

  if (!was_cancelled && failures != NULL && *failures != NULL)
    {
      show_report (window, summary, report);
      return;
    }

  toast = lw_window_toast (window, was_cancelled ? stopped : summary, FALSE);
  if (*report == '\0')
    return;

  adw_toast_set_button_label (toast, _ ("Show Notes"));
  g_object_set_data_full (G_OBJECT (toast), REPORT_KEY, g_steal_pointer (&report), g_free);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (on_notes_wanted), window, 0);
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
