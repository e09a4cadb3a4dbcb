#include "dialogs/lw-export-dialog-private.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-detach.h"
#include "dialogs/lw-option-control.h"
#include "episode/lw-episode-character.h"
#include "episode/lw-episode-speakers.h"
#include "face/lw-character-file.h"
#include "files/lw-export-memory.h"
#include "files/lw-export-task.h"
#include "formats/lw-solo-option.h"
#include "io/lw-number.h"
#include "io/lw-output-folder.h"
#include "io/lw-path.h"
#include "jobs/lw-export-outputs.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "render/lw-speaker-colors.h"

G_DEFINE_FINAL_TYPE (LwExportDialog, lw_export_dialog, ADW_TYPE_WINDOW)

/* The user has been asked before any file is replaced. */
static LwExport
make_request (LwExportDialog *self, const char *path)
{
  return (
    LwExport){ self->document, self->format,    self->settings, path,
               self->sound,    self->character, .force = TRUE,  .each_voice = self->each_voice };
}

static void
show_remarks (LwExportDialog *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->remarks, text);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), *text != '\0');
  gtk_widget_set_css_classes (GTK_WIDGET (self->remarks),
                              (const char *[]){ "caption", is_error ? "error" : NULL, NULL });
}

static void
show_problem (LwExportDialog *self, const char *cause)
{
  g_autofree char *sentence = lw_dup_sentence (cause);

  gtk_label_set_text (self->summary, _ ("This cannot be exported yet"));
  show_remarks (self, sentence, TRUE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", FALSE);
}

/* Nothing else in the dialog says which rig is picked when the user picks none. */
static void
show_rig (LwExportDialog *self, const char *id)
{
  const LwOption *option = lw_settings_find_option (self->document->recipe, "retarget");
  g_autofree char *text = NULL;

  for (const LwChoice *rig = option->choices; rig->value != NULL; rig++)
    if (g_strcmp0 (rig->value, id) == 0)
      text = g_strdup_printf (_ ("The curves are made for this rig: %s."), _ (rig->label));

  adw_preferences_group_set_description (self->recipe_group, text);
}

static void
show_summary (LwExportDialog *self, const LwExportTask *job)
{
  const LwExportSummary *summary = &job->summary;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) remarks = g_string_new (NULL);

  if (summary->duration > 0)
    g_string_printf (text, _ ("%.2f s"), summary->duration);
  else
    g_string_assign (text, _ ("One pose"));

  if (job->each_voice)
    g_string_append_printf (text, P_ (" · %u file", " · %u files", job->document->voices->len),
                            job->document->voices->len);

  if (summary->n_channels > 0)
    {
      g_string_append_printf (text, P_ (" · %u curve", " · %u curves", summary->n_channels),
                              summary->n_channels);
      if (lw_format_has_stage (self->format, LW_STAGE_THIN))
        g_string_append_printf (text, P_ (" · %zu key", " · %zu keys", summary->n_keys),
                                summary->n_keys);
      if (lw_format_has_stage (self->format, LW_STAGE_THIN))
        g_string_append_printf (text, _ (" · worst error %.4f"), summary->error);
    }

  for (guint i = 0; i < job->notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (job->notes, i)->text);

      g_string_append_printf (remarks, "%s%s", i > 0 ? "\n" : "", sentence);
    }

  show_rig (self, summary->rig);
  gtk_label_set_text (self->summary, text->str);
  show_remarks (self, remarks->str, FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", TRUE);
}

static void
show_progress (gpointer dialog, const LwExportTask *job)
{
  LwExportDialog *self = dialog;
  int percent = g_atomic_int_get (&job->percent);
  g_autofree char *text = g_strdup_printf (_ ("Rendering… %d%%"), percent);

  gtk_label_set_text (self->summary, text);
  gtk_progress_bar_set_fraction (self->progress, percent / 100.0);
  gtk_widget_show (GTK_WIDGET (self->progress));
  gtk_spinner_stop (self->spinner);
}

static void
remember (LwExportDialog *self, const LwExportTask *job)
{
  g_autoptr (GError) error = NULL;

  if (!lw_export_remember (job->format, job->settings, &error))
    lw_notes_add (job->notes, _ ("the options could not be remembered: %s"), error->message);
  lw_clip_remember_export (self->clip, job, self->overrides);
}

static void start (LwExportDialog *self, const char *path);

static void
on_done (GObject *object, GAsyncResult *result, gpointer data)
{
  LwExportDialog *self = LW_EXPORT_DIALOG (object);
  const LwExportTask *job = g_task_get_task_data (G_TASK (result));
  g_autofree char *pending = g_steal_pointer (&self->pending_path);
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->is_working = FALSE;
  gtk_spinner_stop (self->spinner);

  if (job->path != NULL && error == NULL)
    {
      remember (self, job);
      gtk_window_close (GTK_WINDOW (self));
    }
  else if (job->path != NULL)
    {
      gtk_widget_hide (GTK_WIDGET (self->progress));
      gtk_widget_set_sensitive (self->form, TRUE);
      lw_show_error (GTK_WIDGET (self), _ ("Could Not Export"), error->message);
      start (self, NULL);
    }
  else if (pending != NULL || self->is_stale)
    start (self, pending);
  else if (error != NULL)
    show_problem (self, error->message);
  else
    show_summary (self, job);
}

static gboolean
check_fields (LwExportDialog *self)
{
  for (guint i = 0; i < self->controls->len; i++)
    if (!lw_option_control_is_valid (self->controls->pdata[i]))
      {
        const LwOption *option = lw_option_control_get_option (self->controls->pdata[i]);
        g_autofree char *values = option->kind == LW_OPTION_PAIRS
                                    ? g_strdup (_ ("rows with both cells filled in"))
                                    : lw_option_describe_values (option);
        g_autofree char *cause = g_strdup_printf (_ ("%s takes %s"), _ (option->label), values);

        show_problem (self, cause);
        return FALSE;
      }

  return TRUE;
}

/* One job runs at a time. What is asked for meanwhile follows it. */
static void
start (LwExportDialog *self, const char *path)
{
  const LwExport request = make_request (self, path);

  self->is_stale = self->is_working;
  if (path != NULL)
    {
      gtk_label_set_text (self->summary, _ ("Exporting…"));
      gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", FALSE);
      gtk_widget_set_sensitive (self->form, FALSE);
      if (self->is_working)
        self->pending_path = g_strdup (path);
    }
  if (self->is_working || !check_fields (self))
    return;

  self->is_working = TRUE;
  gtk_spinner_start (self->spinner);

  lw_export_task_start (&request, lw_clip_is_line (self->clip), self, self->cancellable,
                        show_progress, on_done);
}

LwDocument *
lw_export_dialog_resolve_look (LwExportDialog *self)
{
  g_autoptr (LwDocument) document = lw_document_copy (self->document);

  if (lw_clip_is_line (self->clip))
    lw_episode_lend_character (self->format, self->settings, document, NULL, NULL);

  return lw_document_resolve_look (document);
}

static gboolean
lacks_model (LwExportDialog *self)
{
  const LwFormat *format = self->format;
  g_autoptr (LwDocument) resolved = lw_export_dialog_resolve_look (self);
  LwWriterNeeds needs = format->needs;

  /* Drawings that are switched on a sprite have no use for one. */
  if (format->refine_needs != NULL)
    format->refine_needs (&needs, self->document, self->settings, NULL);

  return needs.binds_by_path && !lw_writer_needs_cues (&needs)
         && lw_document_get_character_path (resolved) == NULL;
}

void
lw_export_dialog_try_out (LwExportDialog *self)
{
  gtk_widget_set_visible (self->model_group, lacks_model (self));
  start (self, NULL);
}

static void
color_speakers (LwExportDialog *self)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);
  g_autofree char *speakers = NULL;

  if (episode == NULL || !lw_export_dialog_renders (self))
    return;

  speakers = lw_episode_dup_speakers (lw_open_episode_get_episode (episode));
  lw_speaker_colors_set (self->document, speakers);
}

/* Starts from the clip as it is now, with what the user has set here. Which options apply depends
 * on whether it has a character. */
static void
load_clip (LwExportDialog *self)
{
  const LwCharacter *character = lw_clip_get_character (self->clip);
  GHashTableIter iter;
  gpointer name, value;

  gtk_window_set_focus (GTK_WINDOW (self), self->export_button);
  lw_export_dialog_remove_rows (self);

  g_clear_pointer (&self->character, lw_character_unref);
  self->character = character != NULL ? lw_character_ref (character) : NULL;
  g_clear_pointer (&self->document, lw_document_unref);
  self->document = lw_document_copy (lw_clip_get_document (self->clip));
  g_hash_table_iter_init (&iter, self->overrides);
  while (g_hash_table_iter_next (&iter, &name, &value))
    lw_document_set_setting (self->document, name, value, NULL);

  color_speakers (self);
  lw_export_dialog_add_rows (self);
  lw_export_dialog_try_out (self);
}

static void
on_clip_changed (LwExportDialog *self)
{
  if (!g_cancellable_is_cancelled (self->cancellable)
      && g_strcmp0 (lw_document_get_character_path (lw_clip_get_document (self->clip)),
                    lw_document_get_character_path (self->document))
           != 0)
    load_clip (self);
}

static void
on_character_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_workspace_use_character (LW_EXPORT_DIALOG (owner)->workspace, paths[0]);
}

static void
choose_character_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  lw_choose_file_of_kind (widget, _ ("Choose a Character"), LW_EXPORT_DIALOG (widget)->near,
                          _ ("FBX, glTF and VRM Models"), lw_character_suffixes,
                          on_character_chosen);
}

static void
on_replace (LwExportDialog *self)
{
  start (self, self->asked_path);
}

/* The file chooser knew nothing of the files that are named after the voices, nor of a folder's. */
static void
confirm_and_start (LwExportDialog *self, const char *path)
{
  const LwExport request = make_request (self, path);
  g_autoptr (GPtrArray) outputs = lw_export_list_outputs (&request);
  g_auto (LwNameList) existing = { 0 };
  AdwMessageDialog *question;

  for (guint i = 0; self->each_voice && i < outputs->len; i++)
    if (g_file_test (outputs->pdata[i], G_FILE_TEST_EXISTS))
      {
        g_autofree char *name = g_filename_display_basename (outputs->pdata[i]);

        lw_name_list_add (&existing, name);
      }

  if (existing.count == 0 && !(self->format->writes_folder && lw_output_folder_has_set (path)))
    {
      start (self, path);
      return;
    }

  lw_set_string (&self->asked_path, path);
  question = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
    GTK_WINDOW (self),
    P_ ("Replace the File?", "Replace the Files?", existing.count > 0 ? existing.count : 2), NULL));
  if (existing.count > 0)
    adw_message_dialog_format_body (question, _ ("The folder already has %s."),
                                    lw_name_list_finish (&existing));
  else
    adw_message_dialog_set_body (question, _ ("The folder already has the frames of a render."));
  adw_message_dialog_add_responses (question, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"),
                                    NULL);
  adw_message_dialog_set_response_appearance (question, "replace", ADW_RESPONSE_DESTRUCTIVE);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (question), TRUE);
  g_signal_connect_object (question, "response::replace", G_CALLBACK (on_replace), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (question));
}

/* A bare name gets the format's suffix, unless that would replace a file that nobody was asked
 * about. */
static void
on_path_chosen (GtkWidget *owner, const char *const *paths)
{
  LwExportDialog *self = LW_EXPORT_DIALOG (owner);
  g_autofree char *completed =
    g_strconcat (paths[0], lw_format_get_suffix (self->format, self->settings), NULL);
  gboolean is_bare = strchr (lw_path_get_last_part (paths[0]), '.') == NULL;

  confirm_and_start (self, is_bare && !g_file_test (completed, G_FILE_TEST_EXISTS) ? completed
                                                                                   : paths[0]);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwExportDialog *self = LW_EXPORT_DIALOG (widget);
  const LwExport request = make_request (self, NULL);
  g_autofree char *file_name = lw_export_suggest_name (&request);
  g_autofree char *suggestion = g_filename_display_name (file_name);

  if (self->format->writes_folder)
    lw_choose_folder (widget, _ ("Folder to Write To"), self->near, on_path_chosen);
  else
    lw_choose_output (widget, _ ("Save Export"), self->near, suggestion, on_path_chosen);
}

const LwFormat *
lw_export_dialog_get_format (LwExportDialog *self)
{
  return self->format;
}

const LwSettings *
lw_export_dialog_get_settings (LwExportDialog *self)
{
  return self->settings;
}

/* A running job keeps the dialog alive after it has closed, so closing is what cancels. */
static void
lw_export_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (LW_EXPORT_DIALOG (widget)->cancellable);

  GTK_WIDGET_CLASS (lw_export_dialog_parent_class)->unrealize (widget);
}

static void
lw_export_dialog_finalize (GObject *object)
{
  LwExportDialog *self = LW_EXPORT_DIALOG (object);

  g_object_unref (self->clip);
  g_object_unref (self->workspace);
  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  lw_settings_free (self->settings);
  g_free (self->near);
  g_free (self->pending_path);
  g_free (self->asked_path);
  g_ptr_array_unref (self->controls);
  g_hash_table_unref (self->overrides);
  g_free (self->voices);
  g_string_chunk_free (self->strings);
  g_object_unref (self->cancellable);

  G_OBJECT_CLASS (lw_export_dialog_parent_class)->finalize (object);
}

static void
lw_export_dialog_class_init (LwExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_export_dialog_finalize;
  widget_class->unrealize = lw_export_dialog_unrealize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, form);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, model_group);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, usage);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, recipe_group);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, format_group);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, part_group);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, remarks);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, progress);
  gtk_widget_class_install_action (widget_class, "dialog.export", NULL, export_action);
  gtk_widget_class_install_action (widget_class, "dialog.choose-character", NULL,
                                   choose_character_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_export_dialog_init (LwExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_dialog_detach_on_close (self);
  self->controls = g_ptr_array_new ();
  self->overrides = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->strings = g_string_chunk_new (256);
  self->cancellable = g_cancellable_new ();
}

LwExportDialog *
lw_export_dialog_new (GtkWindow *parent,
                      LwWorkspace *workspace,
                      const LwFormat *format,
                      double playhead,
                      const char *near)
{
  LwExportDialog *self =
    g_object_new (LW_TYPE_EXPORT_DIALOG, "transient-for", parent, "title", _ (format->label), NULL);
  LwClip *clip = lw_workspace_get_active (workspace);
  const LwSound *sound = lw_clip_get_sound (clip);
  const LwSettings *last = lw_document_saver_get_export (lw_clip_get_saver (clip), format->id);
  LwRange crop = lw_document_get_crop (lw_clip_get_document (clip));
  g_autoptr (GString) time = g_string_new (NULL);

  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
  self->format = format;
  self->settings = last != NULL ? lw_settings_copy (last) : lw_export_recall (format);
  self->near = g_strdup (near);
  self->each_voice = lw_export_has_several_speakers (lw_clip_get_document (clip), format);
  self->clip = g_object_ref (clip);
  self->workspace = g_object_ref (workspace);

  lw_number_append (time, CLAMP (playhead, crop.start, crop.end), 3);
  if (playhead > 0 && lw_settings_find_option (self->settings, "time") != NULL)
    lw_settings_set (self->settings, "time", time->str, NULL);

  gtk_label_set_text (self->usage, _ (format->usage));
  load_clip (self);
  g_signal_connect_object (clip, "changed", G_CALLBACK (on_clip_changed), self, G_CONNECT_SWAPPED);

  return self;
}
