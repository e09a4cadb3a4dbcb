#include "window/lw-save-guard.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-option-control.h"
#include "episode/lw-episode-file.h"
#include "files/lw-project-file.h"
#include "io/lw-path.h"
#include "jobs/lw-export.h"
#include "lines/lw-episode-name.h"
#include "lw-actions.h"
#include "lw-demo.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

#define GUARD_KEY "lw-save-guard"

struct _LwSaveGuard
{
  GObject parent_instance;

  GtkWindow *window; /* which owns it */
  LwWorkspace *workspace;
  GSignalGroup *saver_signals; /* of the episode, or else of the active clip */

  /* A question or a chooser is about that saver, and ends if another takes its place. */
  GtkWindow *question;
  gboolean is_choosing;
  char *refused_path; /* that holds another version */

  /* What is to happen once unsaved work has been seen to. */
  LwLeaveFunc leave;
  char **arguments;
  GPtrArray *savers; /* of what is being left */
  guint n_settled;   /* of them */
  gboolean awaits_save;
};

G_DEFINE_FINAL_TYPE (LwSaveGuard, lw_save_guard, G_TYPE_OBJECT)

static LwDocumentSaver *
get_saver (LwSaveGuard *self)
{
  return lw_workspace_get_saver (self->workspace);
}

static void
drop_question (LwSaveGuard *self)
{
  g_clear_pointer (&self->question, gtk_window_destroy);
  self->is_choosing = FALSE;
  self->awaits_save = FALSE;
}

static void
stop_leaving (LwSaveGuard *self)
{
  drop_question (self);
  self->leave = NULL;
  self->n_settled = 0;
  g_clear_pointer (&self->arguments, g_strfreev);
  g_ptr_array_set_size (self->savers, 0);
}

static void
present_question (LwSaveGuard *self,
                  AdwMessageDialog *dialog,
                  const char *safe,
                  const char *destructive,
                  GCallback on_answered)
{
  adw_message_dialog_set_response_appearance (dialog, destructive, ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, safe, ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, safe);
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", on_answered, self, 0);

  drop_question (self);
  self->question = GTK_WINDOW (dialog);
  gtk_window_present (self->question);
}

/* Saving */

static void
save (LwSaveGuard *self, const char *path, gboolean replaces)
{
  self->awaits_save = lw_workspace_save (self->workspace, path, replaces) && self->leave != NULL;
}

static gboolean
is_episode (LwSaveGuard *self)
{
  return lw_workspace_get_episode (self->workspace) != NULL;
}

/* The chooser asked before replacing that file, but knows nothing of the name with its suffix. */
static void
on_path_chosen (GtkWidget *window, const char *const *paths)
{
  LwSaveGuard *self = g_object_get_data (G_OBJECT (window), GUARD_KEY);
  gboolean has_suffix =
    is_episode (self) ? lw_episode_is_likely (paths[0]) : lw_project_file_is_likely (paths[0]);
  g_autofree char *path = NULL;

  if (!self->is_choosing)
    return;

  path = g_strconcat (paths[0], has_suffix ? NULL : lw_document_saver_get_suffix (get_saver (self)),
                      NULL);
  save (self, path, has_suffix);
}

static void
choose_path (LwSaveGuard *self)
{
  const char *source = lw_document_saver_get_path (get_saver (self));
  g_autofree char *stem = lw_episode_dup_name (get_saver (self));
  g_autofree char *name = is_episode (self) ? g_strconcat (stem, LW_EPISODE_SUFFIX, NULL)
                                            : lw_export_name_after (source, &lw_format_project);
  g_autofree char *suggestion = g_filename_display_name (name);

  self->is_choosing = TRUE;
  lw_choose_output (
    GTK_WIDGET (self->window), is_episode (self) ? _ ("Save Episode") : _ ("Save Project"),
    source != NULL && !lw_demo_owns (source) ? source : NULL, suggestion, on_path_chosen);
}

static void
save_or_choose (LwSaveGuard *self)
{
  if (lw_document_saver_get_project_path (get_saver (self)) != NULL)
    save (self, NULL, FALSE);
  else
    choose_path (self);
}

static void
on_conflict_answered (AdwMessageDialog *dialog, const char *response, LwSaveGuard *self)
{
  g_autofree char *spare = lw_project_file_dup_spare_path (self->refused_path);

  self->question = NULL;
  if (g_str_equal (response, "replace"))
    save (self, self->refused_path, TRUE);
  else if (g_str_equal (response, "keep"))
    save (self, spare, FALSE);
}

static void
ask_about_conflict (LwSaveGuard *self, const char *path)
{
  g_autofree char *spare = lw_project_file_dup_spare_path (path);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *spare_name = g_filename_display_basename (spare);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (self->window, _ ("Replace the Other Version?"), NULL));

  lw_set_string (&self->refused_path, path);

  adw_message_dialog_format_body (
    dialog,
    _ (
      "“%s” holds work that is not in this window. Keep Both leaves it as it is, and saves yours as “%s”."),
    name, spare_name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"),
                                    "keep", _ ("_Keep Both"), NULL);
  present_question (self, dialog, "keep", "replace", G_CALLBACK (on_conflict_answered));
}

static void
activate_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_option_control_finish_typing (LW_SAVE_GUARD (data)->window);
  stop_leaving (data);
  save_or_choose (data);
}

static void
activate_save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_option_control_finish_typing (LW_SAVE_GUARD (data)->window);
  stop_leaving (data);
  choose_path (data);
}

/* A script means to replace the file that it names, but cannot know if the project has changed. */
static void
activate_save_to (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *path = g_variant_get_string (parameter, NULL);
  const char *project = lw_document_saver_get_project_path (get_saver (data));

  stop_leaving (data);
  save (data, path, project == NULL || !lw_path_is_same_file (project, path));
}

static const GActionEntry entries[] = {
  { "save", activate_save },
  { "save-as", activate_save_as },
  { "save-to", activate_save_to, "s" },
};

/* Leaving */

static void continue_leaving (LwSaveGuard *self);

static void
on_leaving_answered (AdwMessageDialog *dialog, const char *response, LwSaveGuard *self)
{
  self->question = NULL;
  if (g_str_equal (response, "save"))
    {
      save_or_choose (self);
    }
  else if (g_str_equal (response, "discard"))
    {
      /* The dialog outlasts this call, and must not point to a window that is gone. */
      gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
      self->n_settled++;
      continue_leaving (self);
    }
}

static void
ask_to_save (LwSaveGuard *self)
{
  g_autofree char *name = lw_document_saver_dup_name (get_saver (self));
  gboolean has_project = lw_document_saver_get_project_path (get_saver (self)) != NULL;
  AdwMessageDialog *dialog =
    ADW_MESSAGE_DIALOG (adw_message_dialog_new (self->window, _ ("Save Changes?"), NULL));

  adw_message_dialog_format_body (dialog,
                                  is_episode (self)
                                    ? _ ("“%s” has changes that are not saved.")
                                    : _ ("“%s” has changes that are not saved in a project."),
                                  name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", has_project ? _ ("_Save") : _ ("_Save…"), NULL);
  present_question (self, dialog, "save", "discard", G_CALLBACK (on_leaving_answered));
}

/* Nothing counts as discarded until every question is answered. */
static void
leave (LwSaveGuard *self)
{
  g_auto (GStrv) arguments = g_steal_pointer (&self->arguments);
  LwLeaveFunc func = self->leave;

  for (guint i = 0; i < self->savers->len; i++)
    {
      LwDocumentSaver *saver = self->savers->pdata[i];

      lw_document_saver_set_discarded (saver, lw_document_saver_is_modified (saver));
    }

  stop_leaving (self);
  func (self->window, (const char *const *) arguments);
}

/* Returns %FALSE if what @saver keeps has been closed. */
static gboolean
bring_forward (LwSaveGuard *self, LwDocumentSaver *saver)
{
  GListModel *clips = G_LIST_MODEL (self->workspace);

  for (guint i = 0; i < g_list_model_get_n_items (clips) && get_saver (self) != saver; i++)
    {
      g_autoptr (LwClip) clip = g_list_model_get_item (clips, i);

      if (lw_clip_get_saver (clip) == saver)
        lw_workspace_set_active (self->workspace, clip);
    }

  return get_saver (self) == saver;
}

static void
continue_leaving (LwSaveGuard *self)
{
  for (; self->n_settled < self->savers->len; self->n_settled++)
    {
      LwDocumentSaver *saver = self->savers->pdata[self->n_settled];

      lw_document_saver_check_project (saver);
      if ((!lw_document_saver_is_modified (saver) && !lw_document_saver_is_saving (saver))
          || !bring_forward (self, saver))
        continue;

      self->awaits_save = lw_document_saver_is_saving (saver);
      if (!self->awaits_save)
        ask_to_save (self);
      return;
    }

  leave (self);
}

static void
on_save_ended (LwSaveGuard *self, const char *path, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_about_conflict (self, path);
  else if (error != NULL)
    self->awaits_save = FALSE;
  else if (self->awaits_save)
    continue_leaving (self);
}

static void
on_export_answered (AdwMessageDialog *dialog, const char *response, LwSaveGuard *self)
{
  self->question = NULL;
  if (!g_str_equal (response, "stop"))
    return;

  gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
  lw_open_episode_cancel_export (lw_workspace_get_episode (self->workspace));
  continue_leaving (self);
}

static void
ask_first_question (LwSaveGuard *self)
{
  AdwMessageDialog *dialog;

  if (!is_episode (self)
      || !lw_open_episode_is_exporting (lw_workspace_get_episode (self->workspace)))
    {
      continue_leaving (self);
      return;
    }

  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
    self->window, _ ("Stop Exporting?"), _ ("Some lines have not been written yet.")));
  adw_message_dialog_add_responses (dialog, "stop", _ ("_Stop"), "cancel", _ ("_Keep Exporting"),
                                    NULL);
  present_question (self, dialog, "cancel", "stop", G_CALLBACK (on_export_answered));
}

static void
begin_leaving (LwSaveGuard *self, LwLeaveFunc func, const char *const *arguments)
{
  lw_option_control_finish_typing (self->window);
  stop_leaving (self);
  self->leave = func;
  self->arguments = g_strdupv ((char **) arguments);
}

/* The lines of an episode share one. @saver is nullable. */
static void
add_saver (LwSaveGuard *self, LwDocumentSaver *saver)
{
  if (saver != NULL && !g_ptr_array_find (self->savers, saver, NULL))
    g_ptr_array_add (self->savers, g_object_ref (saver));
}

void
lw_save_guard_leave_clip (LwSaveGuard *self, LwLeaveFunc func, const char *const *arguments)
{
  begin_leaving (self, func, arguments);
  add_saver (self, get_saver (self));
  ask_first_question (self);
}

void
lw_save_guard_leave_all (LwSaveGuard *self, LwLeaveFunc func)
{
  GListModel *clips = G_LIST_MODEL (self->workspace);

  begin_leaving (self, func, NULL);
  for (guint i = 0; i < g_list_model_get_n_items (clips); i++)
    {
      g_autoptr (LwClip) clip = g_list_model_get_item (clips, i);

      add_saver (self, lw_clip_get_saver (clip));
    }
  add_saver (self, get_saver (self));
  ask_first_question (self);
}

/* A script may close or replace the clip while the question about it is open. */
static void
follow_active (LwSaveGuard *self)
{
  g_autoptr (LwDocumentSaver) before = g_signal_group_dup_target (self->saver_signals);
  LwDocumentSaver *saver = get_saver (self);

  if (saver != before && (self->leave == NULL || self->savers->pdata[self->n_settled] != saver))
    stop_leaving (self);

  g_signal_group_set_target (self->saver_signals, saver);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    lw_action_set_enabled (self->window, entries[i].name, saver != NULL);
}

static void
lw_save_guard_finalize (GObject *object)
{
  LwSaveGuard *self = LW_SAVE_GUARD (object);

  g_object_unref (self->workspace);
  g_object_unref (self->saver_signals);
  g_free (self->refused_path);
  g_strfreev (self->arguments);
  g_ptr_array_unref (self->savers);

  G_OBJECT_CLASS (lw_save_guard_parent_class)->finalize (object);
}

static void
lw_save_guard_class_init (LwSaveGuardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_save_guard_finalize;
}

static void
lw_save_guard_init (LwSaveGuard *self)
{
  self->savers = g_ptr_array_new_with_free_func (g_object_unref);
  self->saver_signals = g_signal_group_new (LW_TYPE_DOCUMENT_SAVER);
  g_signal_group_connect_swapped (self->saver_signals, "save-ended", G_CALLBACK (on_save_ended),
                                  self);
}

LwSaveGuard *
lw_save_guard_attach (GtkApplicationWindow *window, LwWorkspace *workspace)
{
  LwSaveGuard *self = g_object_new (LW_TYPE_SAVE_GUARD, NULL);

  self->window = GTK_WINDOW (window);
  self->workspace = g_object_ref (workspace);
  g_object_set_data_full (G_OBJECT (window), GUARD_KEY, self, g_object_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  lw_follow (workspace, "notify::active", follow_active, self);
  lw_follow (workspace, "notify::episode", follow_active, self);

  return self;
}
