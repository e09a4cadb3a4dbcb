/* Save, and the question before unsaved work is closed. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-option-control.h"
#include "files/lw-project-file.h"
#include "jobs/lw-export.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

/* Returns %FALSE if no save began. The chooser asked before replacing @chosen, but knows nothing of
 * the name with its suffix. */
static gboolean
save_to_chosen (LwWindow *self, const char *chosen)
{
  gboolean has_suffix = lw_project_file_is_likely (chosen);
  g_autofree char *path = g_strconcat (chosen, has_suffix ? NULL : LW_PROJECT_SUFFIX, NULL);

  if (lw_session_get_document (self->session) == NULL)
    return FALSE;

  if (!has_suffix && g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *name = g_filename_display_basename (path);
      g_autofree char *cause =
        g_strdup_printf (_ ("%s already exists; to replace it, give its whole name"), name);

      lw_show_error (GTK_WIDGET (self), _ ("Could Not Save"), cause);
      return FALSE;
    }

  lw_session_save (self->session, path);
  return lw_session_is_saving (self->session);
}

static void
on_path_chosen (GtkWidget *owner, const char *const *paths)
{
  save_to_chosen (LW_WINDOW (owner), paths[0]);
}

static void
on_path_chosen_to_leave (GtkWidget *owner, const char *const *paths)
{
  LW_WINDOW (owner)->leaving.awaits_save = save_to_chosen (LW_WINDOW (owner), paths[0]);
}

static void
choose_path (LwWindow *self, LwChosenFunc func)
{
  g_autofree char *name =
    lw_export_name_after (lw_session_get_path (self->session), &lw_format_project);
  g_autofree char *suggestion = g_filename_display_name (name);

  lw_choose_output (GTK_WIDGET (self), _ ("Save Project"), _lw_window_get_nearby_file (self),
                    suggestion, func);
}

static void
activate_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  const char *path = lw_session_get_project_path (self->session);

  lw_option_control_finish_typing (GTK_WINDOW (self));
  if (path != NULL)
    lw_session_save (self->session, path);
  else
    choose_path (self, on_path_chosen);
}

static void
activate_save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_option_control_finish_typing (data);
  choose_path (data, on_path_chosen);
}

static void
activate_save_to (GSimpleAction *action, GVariant *path, gpointer data)
{
  lw_session_save (LW_WINDOW (data)->session, g_variant_get_string (path, NULL));
}

/* Leaving */

static void
leave (LwWindow *self)
{
  g_auto (GStrv) arguments = g_steal_pointer (&self->leaving.arguments);

  self->leaving.func (self, (const char *const *) arguments);
}

static void
on_answered (AdwMessageDialog *dialog, const char *response, LwWindow *self)
{
  const char *path = lw_session_get_project_path (self->session);

  self->leaving.question = NULL;
  if (g_str_equal (response, "discard"))
    {
      /* The dialog outlasts this call, and must not point to a window that is gone. */
      gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
      lw_session_discard (self->session);
      leave (self);
    }
  else if (g_str_equal (response, "save") && path == NULL)
    {
      choose_path (self, on_path_chosen_to_leave);
    }
  else if (g_str_equal (response, "save"))
    {
      self->leaving.awaits_save = TRUE;
      lw_session_save (self->session, path);
    }
}

static void
ask (LwWindow *self)
{
  g_autofree char *name = lw_session_dup_name (self->session);
  gboolean has_project = lw_session_get_project_path (self->session) != NULL;
  AdwMessageDialog *dialog =
    ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Changes?"), NULL));

  adw_message_dialog_format_body (dialog, _ ("“%s” has changes that are not saved in a project."),
                                  name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", has_project ? _ ("_Save") : _ ("_Save…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answered), self, 0);

  self->leaving.question = GTK_WINDOW (dialog);
  gtk_window_present (self->leaving.question);
}

static void
try_to_leave (LwWindow *self)
{
  self->leaving.awaits_save = lw_session_is_saving (self->session);
  if (self->leaving.awaits_save)
    return;

  if (lw_session_is_modified (self->session))
    ask (self);
  else
    leave (self);
}

static void
on_save_ended (LwWindow *self, gboolean is_saved)
{
  self->leaving.awaits_save &= is_saved;
  if (self->leaving.awaits_save)
    try_to_leave (self);
}

/* A script may close or replace the document while the question about it is open. */
static void
stop_leaving (LwWindow *self)
{
  g_clear_pointer (&self->leaving.question, gtk_window_destroy);
  g_clear_pointer (&self->leaving.arguments, g_strfreev);
  self->leaving.awaits_save = FALSE;
}

void
_lw_window_guard (LwWindow *self, LwLeaveFunc func, const char *const *arguments)
{
  lw_option_control_finish_typing (GTK_WINDOW (self));
  stop_leaving (self);
  self->leaving.func = func;
  self->leaving.arguments = g_strdupv ((char **) arguments);
  try_to_leave (self);
}

static void
update_actions (LwWindow *self)
{
  gboolean is_open = lw_session_get_document (self->session) != NULL;

  lw_action_set_enabled (self, "save", is_open);
  lw_action_set_enabled (self, "save-as", is_open);
  lw_action_set_enabled (self, "save-to", is_open);
}

void
_lw_window_init_saving (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "save", activate_save },
    { "save-as", activate_save_as },
    { "save-to", activate_save_to, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "opened", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "closing", G_CALLBACK (stop_leaving), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "save-ended", G_CALLBACK (on_save_ended), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update_actions (self);
}
