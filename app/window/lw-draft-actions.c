#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

static LwDrafts *
get_drafts (LwWindow *window)
{
  return lw_workspace_get_drafts (lw_window_get_workspace (window));
}

static void
check (LwWindow *window, gboolean was_there)
{
  if (!was_there)
    lw_window_toast (window, _ ("That draft is gone, or is open in another window"), FALSE);
}

static void
recover (GtkWindow *window, const char *const *id)
{
  check (LW_WINDOW (window),
         lw_workspace_recover (lw_window_get_workspace (LW_WINDOW (window)), *id));
}

static void
activate_recover (GSimpleAction *action, GVariant *id, gpointer data)
{
  lw_save_guard_leave_clip (lw_window_get_guard (data), recover,
                            (const char *[]){ g_variant_get_string (id, NULL), NULL });
}

/* Without an @id, these two take every draft. */

static void
activate_discard (GSimpleAction *action, GVariant *id, gpointer data)
{
  check (data, lw_drafts_discard (get_drafts (data),
                                  id != NULL ? g_variant_get_string (id, NULL) : NULL));
}

static void
activate_postpone (GSimpleAction *action, GVariant *id, gpointer data)
{
  lw_drafts_postpone (get_drafts (data), id != NULL ? g_variant_get_string (id, NULL) : NULL);
}

static void
discard_all (LwDrafts *drafts)
{
  lw_drafts_discard (drafts, NULL);
}

static void
activate_ask_discard_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
    data, _ ("Discard All Drafts?"), _ ("The unsaved changes in them will be lost for good.")));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard All"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::discard", G_CALLBACK (discard_all), get_drafts (data),
                           G_CONNECT_SWAPPED);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lw_window_add_draft_actions (LwWindow *window)
{
  static const GActionEntry entries[] = {
    { "recover-draft", activate_recover, "s" },         { "discard-draft", activate_discard, "s" },
    { "postpone-draft", activate_postpone, "s" },       { "discard-drafts", activate_discard },
    { "ask-discard-drafts", activate_ask_discard_all }, { "postpone-drafts", activate_postpone },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
