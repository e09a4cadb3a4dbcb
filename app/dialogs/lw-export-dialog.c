#include "dialogs/lw-export-dialog.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-option-control.h"
#include "jobs/lw-export.h"
#include "model/lw-i18n.h"

struct _LwExportDialog
{
  AdwWindow parent_instance;

  GtkLabel *usage;
  AdwPreferencesGroup *recipe_group;
  AdwPreferencesGroup *format_group;
  GtkLabel *summary;
  GtkLabel *remarks;
  GtkSpinner *spinner;

  LwDocument *document; /* with the recipe as it is set here */
  LwSound *sound;
  const LwFormat *format;
  LwSettings *settings;
  char *near;
  GPtrArray *controls;

  GCancellable *cancellable; /* ends with the dialog */
  gboolean is_working;
  gboolean is_stale;  /* something changed while a trial ran */
  char *pending_path; /* chosen while a trial ran */
};

G_DEFINE_FINAL_TYPE (LwExportDialog, lw_export_dialog, ADW_TYPE_WINDOW)

static guint exported_signal;

/* An export on another thread. With no path it is only a trial. */
typedef struct
{
  LwDocument *document;
  LwSound *sound;
  const LwFormat *format;
  LwSettings *settings;
  char *path;
  LwExportSummary summary;
  LwNotes *notes;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  lw_document_unref (job->document);
  g_clear_pointer (&job->sound, lw_sound_unref);
  lw_settings_free (job->settings);
  g_free (job->path);
  g_ptr_array_unref (job->notes);
  g_free (job);
}

static void
export_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  LwExport export = { job->document, job->format, job->settings, job->path, job->sound };
  GError *error = NULL;

  if (lw_export (&export, &job->summary, job->notes, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
show_remarks (LwExportDialog *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->remarks, text);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), *text != '\0');
  gtk_widget_set_css_classes (
    GTK_WIDGET (self->remarks),
    (const char *[]){ "caption", is_error ? "error" : "dim-label", NULL });
}

static void
show_problem (LwExportDialog *self, const char *cause)
{
  g_autofree char *sentence = lw_dup_sentence (cause);

  gtk_label_set_text (self->summary, _ ("This cannot be exported yet"));
  show_remarks (self, sentence, TRUE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", FALSE);
}

static void
show_summary (LwExportDialog *self, const Job *job)
{
  const LwExportSummary *summary = &job->summary;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) remarks = g_string_new (NULL);

  g_string_printf (text, _ ("%.2f s"), summary->duration);
  if (summary->n_channels > 0)
    {
      g_string_append_printf (text, P_ (" · %u curve", " · %u curves", summary->n_channels),
                              summary->n_channels);
      if (self->format->bake.thins)
        g_string_append_printf (text, P_ (" · %zu key", " · %zu keys", summary->n_keys),
                                summary->n_keys);
      if (self->format->bake.thins)
        g_string_append_printf (text, _ (" · worst error %.4f"), summary->error);
    }

  for (guint i = 0; i < job->notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (job->notes, i)->text);

      g_string_append_printf (remarks, "%s%s", i > 0 ? "\n" : "", sentence);
    }

  gtk_label_set_text (self->summary, text->str);
  show_remarks (self, remarks->str, FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", TRUE);
}

static void start (LwExportDialog *self, const char *path);

static void
on_done (GObject *object, GAsyncResult *result, gpointer data)
{
  LwExportDialog *self = LW_EXPORT_DIALOG (object);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autofree char *pending = g_steal_pointer (&self->pending_path);
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->is_working = FALSE;
  gtk_spinner_stop (self->spinner);

  if (job->path != NULL && error == NULL)
    {
      g_signal_emit (self, exported_signal, 0, job->path, job->notes);
      gtk_window_close (GTK_WINDOW (self));
    }
  else if (job->path != NULL)
    {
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
        g_autofree char *values = lw_option_describe_values (option);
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
  g_autoptr (GTask) task = NULL;
  Job *job;

  self->is_stale = self->is_working;
  if (path != NULL)
    {
      gtk_label_set_text (self->summary, _ ("Exporting…"));
      gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", FALSE);
      if (self->is_working)
        self->pending_path = g_strdup (path);
    }
  if (self->is_working || !check_fields (self))
    return;

  job = g_new (Job, 1);
  *job = (Job){
    lw_document_ref (self->document),
    self->sound != NULL ? lw_sound_ref (self->sound) : NULL,
    self->format,
    lw_settings_copy (self->settings),
    g_strdup (path),
    .notes = lw_notes_new (),
  };

  self->is_working = TRUE;
  gtk_spinner_start (self->spinner);
  task = g_task_new (self, self->cancellable, on_done, NULL);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, export_thread);
}

static void
try_out (LwExportDialog *self)
{
  start (self, NULL);
}

static void
set_recipe (LwExportDialog *self, const char *name, const char *value)
{
  g_autoptr (LwDocument) old = self->document;

  self->document = lw_document_copy (old);
  lw_settings_set (self->document->recipe, name, value, NULL);
}

static void
on_recipe_changed (LwOptionControl *control, LwExportDialog *self)
{
  set_recipe (self, lw_option_control_get_option (control)->name,
              lw_option_control_get_value (control));
  try_out (self);
}

static void
on_setting_changed (LwOptionControl *control, LwExportDialog *self)
{
  lw_settings_set (self->settings, lw_option_control_get_option (control)->name,
                   lw_option_control_get_value (control), NULL);
  try_out (self);
}

static void
add_row (LwExportDialog *self,
         AdwPreferencesGroup *group,
         LwOptionControl *control,
         const LwSettings *settings)
{
  const LwOption *option = lw_option_control_get_option (control);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title",
                                 _ (option->label), "subtitle", _ (option->help), NULL);

  lw_option_control_load (control, settings);
  gtk_widget_set_hexpand (GTK_WIDGET (control), FALSE);
  if (option->kind != LW_OPTION_BOOLEAN)
    gtk_widget_set_size_request (GTK_WIDGET (control), 200, -1);
  g_signal_connect (
    control, "changed",
    G_CALLBACK (group == self->recipe_group ? on_recipe_changed : on_setting_changed), self);
  g_signal_connect_swapped (control, "checked", G_CALLBACK (try_out), self);
  g_ptr_array_add (self->controls, control);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), GTK_WIDGET (control));
  adw_preferences_group_add (group, row);
  gtk_widget_set_visible (GTK_WIDGET (group), TRUE);
}

static void
add_recipe_row (LwExportDialog *self, const char *name)
{
  const LwSettings *recipe = self->document->recipe;

  add_row (self, self->recipe_group,
           lw_option_control_new (lw_settings_find_option (recipe, name), TRUE), recipe);
}

/* A writer that takes any rig starts from the lanes' own. */
static void
add_recipe_rows (LwExportDialog *self)
{
  const LwFormat *format = self->format;

  if (format->group == LW_FORMAT_CUES || format->bake.rig != NULL)
    {
      set_recipe (self, "retarget", NULL);
      if (format->bake.rig != NULL)
        adw_preferences_group_set_description (self->recipe_group,
                                               _ ("This format always holds the ARKit rig."));
    }
  else
    {
      if (!lw_settings_is_set (self->document->recipe, "retarget"))
        set_recipe (self, "retarget", "arkit");
      add_recipe_row (self, "retarget");
    }

  add_recipe_row (self, "out-fps");
  if (format->bake.thins)
    add_recipe_row (self, "epsilon");
}

static void
on_path_chosen (GtkWidget *owner, const char *const *paths)
{
  start (LW_EXPORT_DIALOG (owner), paths[0]);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwExportDialog *self = LW_EXPORT_DIALOG (widget);
  g_autofree char *suggestion = lw_export_suggest_name (self->document, self->format);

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

  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  lw_settings_free (self->settings);
  g_free (self->near);
  g_free (self->pending_path);
  g_ptr_array_unref (self->controls);
  g_object_unref (self->cancellable);

  G_OBJECT_CLASS (lw_export_dialog_parent_class)->finalize (object);
}

static void
lw_export_dialog_class_init (LwExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_export_dialog_finalize;
  widget_class->unrealize = lw_export_dialog_unrealize;

  exported_signal = g_signal_new ("exported", LW_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_PTR_ARRAY);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, usage);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, recipe_group);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, format_group);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, remarks);
  gtk_widget_class_bind_template_child (widget_class, LwExportDialog, spinner);
  gtk_widget_class_install_action (widget_class, "dialog.export", NULL, export_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_export_dialog_init (LwExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->controls = g_ptr_array_new ();
  self->cancellable = g_cancellable_new ();
}

LwExportDialog *
lw_export_dialog_new (GtkWindow *parent,
                      const LwDocument *document,
                      const LwSound *sound,
                      const LwFormat *format,
                      const LwSettings *settings,
                      const char *near)
{
  LwExportDialog *self =
    g_object_new (LW_TYPE_EXPORT_DIALOG, "transient-for", parent, "title", _ (format->label), NULL);

  self->document = lw_document_ref (document);
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
  self->format = format;
  self->settings = lw_settings_copy (settings);
  self->near = g_strdup (near);

  gtk_label_set_text (self->usage, _ (format->usage));
  add_recipe_rows (self);
  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    add_row (self, self->format_group,
             lw_option_control_new (lw_settings_get_option (settings, i), TRUE), settings);

  try_out (self);
  return self;
}
