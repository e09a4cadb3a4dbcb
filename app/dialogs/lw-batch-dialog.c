#include "dialogs/lw-batch-dialog.h"

#include "dialogs/lw-batch-task.h"
#include "dialogs/lw-choosers.h"
#include "dialogs/lw-detach.h"
#include "dialogs/lw-format-list.h"
#include "dialogs/lw-option-control.h"
#include "files/lw-export-memory.h"
#include "files/lw-memory.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"
#include "workspace/lw-drop.h"

#define MEMORY LW_DIALOG_MEMORY ("batch")
#define SPEECH_MEMORY LW_DIALOG_MEMORY ("batch-speech")

struct _LwBatchDialog
{
  AdwWindow parent_instance;

  GtkWidget *convert_button;
  GtkWidget *form;
  GtkButton *close_button;
  AdwActionRow *input_row;
  AdwActionRow *output_row;
  GtkDropDown *format_list;
  GtkSwitch *skip_switch;
  GtkWidget *recipe_row;
  GtkSwitch *recipe_switch;
  AdwBin *options;
  AdwBin *speech_options;
  GtkLabel *summary;
  GtkLabel *remarks;
  GtkProgressBar *progress;
  GtkWidget *review_button;

  GPtrArray *controls;
  LwSettings *open_recipe; /* nullable */
  LwSettings *recipe;      /* what the rows here set */
  LwSettings *settings;
  LwSettings *speech;
  LwSettings *reading;
  char *input;
  char *output;  /* %NULL for a folder beside the input, named after it and the format */
  char **sounds; /* of the last run; nullable */
  GCancellable *running;
};

G_DEFINE_FINAL_TYPE (LwBatchDialog, lw_batch_dialog, ADW_TYPE_WINDOW)

/* The recipe's options that have rows here. */
static const char *const own_options[] = { "retarget", "coarticulate", "out-fps" };

static const LwOption read_options[] = { LW_OPTION_ENCODING, { 0 } };

static const LwFormat *
get_format (LwBatchDialog *self)
{
  return lw_format_list_get (self->format_list);
}

static char *
dup_output (LwBatchDialog *self)
{
  if (self->output != NULL || self->input == NULL)
    return g_strdup (self->output);

  return g_strconcat (self->input, "-", get_format (self)->id, NULL);
}

static void
show_path (AdwActionRow *row, const char *path)
{
  g_autofree char *name =
    path != NULL ? g_filename_display_name (path) : g_strdup (_ ("Not chosen yet"));

  adw_action_row_set_subtitle (row, name);
}

static void
update (LwBatchDialog *self)
{
  g_autofree char *output = dup_output (self);
  gboolean is_ready = self->input != NULL && self->running == NULL;

  for (guint i = 0; i < self->controls->len; i++)
    is_ready &= lw_option_control_is_valid (self->controls->pdata[i]);

  show_path (self->input_row, self->input);
  show_path (self->output_row, output);
  gtk_widget_set_sensitive (self->form, self->running == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), self->running != NULL);
  gtk_widget_set_visible (self->review_button,
                          self->sounds != NULL && g_strv_length (self->sounds) > 1);
  gtk_button_set_label (self->close_button, self->running != NULL ? _ ("_Stop") : _ ("_Close"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.convert", is_ready);
}

static void
on_option_changed (LwOptionControl *control, LwBatchDialog *self)
{
  LwSettings *settings = g_object_get_data (G_OBJECT (control), "settings");

  lw_settings_set (settings, lw_option_control_get_option (control)->name,
                   lw_option_control_get_value (control), NULL);
  update (self);
}

static void
add_row (LwBatchDialog *self, GtkWidget *group, LwSettings *settings, const LwOption *option)
{
  LwOptionControl *control = lw_option_control_new (option, TRUE);

  lw_option_control_load (control, settings);
  g_object_set_data (G_OBJECT (control), "settings", settings);
  g_signal_connect (control, "changed", G_CALLBACK (on_option_changed), self);
  g_signal_connect_swapped (control, "checked", G_CALLBACK (update), self);
  g_ptr_array_add (self->controls, control);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), lw_option_row_new (control));
}

static gboolean
takes_option (LwBatchDialog *self, const char *name)
{
  return lw_format_has_stage (get_format (self),
                              lw_settings_find_option (self->recipe, name)->stage);
}

static void
add_speech_rows (LwBatchDialog *self)
{
  GtkWidget *group =
    g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Cues from Sound"), NULL);

  adw_bin_set_child (self->speech_options, group);
  for (guint i = 0; i < lw_settings_get_n_options (self->speech); i++)
    add_row (self, group, self->speech, lw_settings_get_option (self->speech, i));
}

static void
on_format_changed (LwBatchDialog *self)
{
  const LwFormat *format = get_format (self);
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Options"), NULL);

  g_ptr_array_set_size (self->controls, 0);
  adw_bin_set_child (self->options, group);
  g_clear_pointer (&self->settings, lw_settings_free);
  self->settings = lw_export_recall (format);

  for (gsize i = 0; i < G_N_ELEMENTS (own_options); i++)
    if (takes_option (self, own_options[i]))
      add_row (self, group, self->recipe, lw_settings_find_option (self->recipe, own_options[i]));
  for (guint i = 0; i < lw_settings_get_n_options (self->settings); i++)
    add_row (self, group, self->settings, lw_settings_get_option (self->settings, i));
  add_row (self, group, self->reading, &read_options[0]);
  add_speech_rows (self);

  update (self);
}

static LwSettings *
make_recipe (LwBatchDialog *self)
{
  /* These are about the open clip alone. */
  static const char *const particular[] = { "voice",         "start", "end",
                                            "neutral-frame", "event", "line-id" };
  LwSettings *recipe = gtk_switch_get_active (self->recipe_switch)
                         ? lw_settings_copy (self->open_recipe)
                         : lw_recipe_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (particular); i++)
    lw_settings_set (recipe, particular[i], NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (own_options); i++)
    lw_settings_set (
      recipe, own_options[i],
      takes_option (self, own_options[i]) ? lw_settings_get (self->recipe, own_options[i]) : NULL,
      NULL);

  return recipe;
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer task)
{
  LwBatchDialog *self = LW_BATCH_DIALOG (widget);
  LwBatchTask *job = g_task_get_task_data (task);
  int n_items = g_atomic_int_get (&job->n_items);
  int n_settled = g_atomic_int_get (&job->batch->n_settled);
  double in_hand = g_atomic_int_get (&job->batch->n_thousandths) / 1000.0;
  g_autofree char *text = n_items > 0 ? g_strdup_printf (_ ("%d of %d"), n_settled, n_items)
                                      : g_strdup (_ ("Looking for tracks…"));

  if (self->running != g_task_get_cancellable (task))
    return G_SOURCE_REMOVE;

  gtk_label_set_text (self->summary, text);
  gtk_progress_bar_set_fraction (self->progress, (n_settled + in_hand) / MAX (n_items, 1));
  return G_SOURCE_CONTINUE;
}

static void
on_done (GObject *object, GAsyncResult *result, gpointer data)
{
  LwBatchDialog *self = LW_BATCH_DIALOG (object);
  const LwBatchTask *job = g_task_get_task_data (G_TASK (result));
  g_autofree char *summary = lw_batch_describe (job->batch);
  g_autoptr (GError) error = NULL;
  g_autofree char *remarks = NULL;

  g_application_release (g_application_get_default ());
  g_clear_object (&self->running);
  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->sounds = lw_batch_task_dup_sounds (job);
  remarks = lw_batch_task_dup_remarks (job, error);
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->remarks, remarks);
  update (self);
}

static void
remember_switch (GtkSwitch *control, const char *name)
{
  lw_memory_set (MEMORY, name, gtk_switch_get_active (control) ? "true" : "false");
}

static void
recall_switch (GtkSwitch *control, const char *name, gboolean initial)
{
  g_autofree char *value = lw_memory_dup (MEMORY, name);

  gtk_switch_set_active (control, value != NULL ? g_str_equal (value, "true") : initial);
}

static void
remember (LwBatchDialog *self)
{
  lw_memory_set (MEMORY, "format", get_format (self)->id);
  lw_memory_set (MEMORY, "input", self->input);
  lw_memory_set (MEMORY, "output", self->output);
  remember_switch (self->skip_switch, "skip");
  if (self->open_recipe != NULL)
    remember_switch (self->recipe_switch, "open-recipe");
  for (gsize i = 0; i < G_N_ELEMENTS (own_options); i++)
    lw_memory_set (MEMORY, own_options[i],
                   lw_settings_is_set (self->recipe, own_options[i])
                     ? lw_settings_get (self->recipe, own_options[i])
                     : NULL);

  lw_memory_store (SPEECH_MEMORY, self->speech, NULL, NULL);
  lw_export_remember (get_format (self), self->settings, NULL);
  lw_preferences_remember_language (self->speech);
}

/* The output folder goes with its inputs: those of another folder might replace what is there. */
static void
recall_folders (LwBatchDialog *self, const char *folder)
{
  g_autofree char *input = lw_memory_dup (MEMORY, "input");
  g_autofree char *output = lw_memory_dup (MEMORY, "output");

  if (folder == NULL && input != NULL && g_file_test (input, G_FILE_TEST_IS_DIR))
    folder = input;

  self->input = folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;
  if (output != NULL && *output != '\0' && g_strcmp0 (self->input, input) == 0)
    self->output = g_steal_pointer (&output);
}

static void
convert_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwBatchDialog *self = LW_BATCH_DIALOG (widget);
  g_autoptr (LwSettings) recipe = make_recipe (self);
  g_autofree char *output = dup_output (self);
  LwBatch *batch = lw_batch_new (get_format (self), self->settings, recipe, self->speech, output);
  GTask *task;

  batch->skips_up_to_date = gtk_switch_get_active (self->skip_switch);
  batch->read_options = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  if (lw_settings_is_set (self->reading, "encoding"))
    g_hash_table_insert (batch->read_options, (gpointer) "encoding",
                         g_strdup (lw_settings_get (self->reading, "encoding")));
  remember (self);
  g_clear_pointer (&self->sounds, g_strfreev);

  /* Quitting waits for the batch to stop, so that no file is left half written. */
  self->running = g_cancellable_new ();
  g_application_hold (g_application_get_default ());
  task = lw_batch_task_start (batch, self->input, self, self->running, on_done);

  gtk_widget_add_tick_callback (widget, on_tick, task, g_object_unref);
  gtk_label_set_text (self->remarks, "");
  update (self);
}

/* A folder keeps its sheet and its subfolders, but one of mostly tracks would only lead back here.
 */
static void
review_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (LwBatchDialog) self = g_object_ref (LW_BATCH_DIALOG (widget));
  char *folder[] = { self->input, NULL };

  gtk_window_close (GTK_WINDOW (self));
  g_signal_emit_by_name (self, "review-wanted",
                         lw_drop_is_folder_of_tracks (self->input) ? self->sounds : folder);
}

static void
stop_or_close_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwBatchDialog *self = LW_BATCH_DIALOG (widget);

  if (self->running != NULL)
    g_cancellable_cancel (self->running);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
set_path (GtkWidget *dialog, char **field, const char *path)
{
  g_free (*field);
  *field = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  update (LW_BATCH_DIALOG (dialog));
}

static void
on_input_chosen (GtkWidget *owner, const char *const *paths)
{
  g_clear_pointer (&LW_BATCH_DIALOG (owner)->sounds, g_strfreev);
  set_path (owner, &LW_BATCH_DIALOG (owner)->input, paths[0]);
}

static void
on_output_chosen (GtkWidget *owner, const char *const *paths)
{
  set_path (owner, &LW_BATCH_DIALOG (owner)->output, paths[0]);
}

static void
choose_input (LwBatchDialog *self)
{
  lw_choose_folder (GTK_WIDGET (self), _ ("Folder to Convert"), self->input, on_input_chosen);
}

static void
choose_output (LwBatchDialog *self)
{
  lw_choose_folder (GTK_WIDGET (self), _ ("Folder to Write To"), self->input, on_output_chosen);
}

static void
lw_batch_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (LW_BATCH_DIALOG (widget)->running);

  GTK_WIDGET_CLASS (lw_batch_dialog_parent_class)->unrealize (widget);
}

static void
lw_batch_dialog_finalize (GObject *object)
{
  LwBatchDialog *self = LW_BATCH_DIALOG (object);

  g_ptr_array_unref (self->controls);
  g_clear_pointer (&self->open_recipe, lw_settings_free);
  lw_settings_free (self->recipe);
  lw_settings_free (self->settings);
  lw_settings_free (self->speech);
  lw_settings_free (self->reading);
  g_free (self->input);
  g_free (self->output);
  g_strfreev (self->sounds);

  G_OBJECT_CLASS (lw_batch_dialog_parent_class)->finalize (object);
}

static void
lw_batch_dialog_class_init (LwBatchDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_batch_dialog_finalize;
  widget_class->unrealize = lw_batch_dialog_unrealize;

  g_signal_new ("review-wanted", LW_TYPE_BATCH_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRV);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-batch-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, form);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, close_button);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, convert_button);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, input_row);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, output_row);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, format_list);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, skip_switch);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, recipe_row);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, recipe_switch);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, options);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, speech_options);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, remarks);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, LwBatchDialog, review_button);
  gtk_widget_class_bind_template_callback (widget_class, choose_input);
  gtk_widget_class_bind_template_callback (widget_class, choose_output);
  gtk_widget_class_install_action (widget_class, "dialog.convert", NULL, convert_action);
  gtk_widget_class_install_action (widget_class, "dialog.review", NULL, review_action);
  gtk_widget_class_install_action (widget_class, "dialog.stop-or-close", NULL,
                                   stop_or_close_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "dialog.stop-or-close",
                                       NULL);
}

static void
lw_batch_dialog_init (LwBatchDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_dialog_detach_on_close (self);
  self->controls = g_ptr_array_new ();
  self->reading = lw_settings_new (read_options);
  self->speech = lw_batch_new_speech_settings ();
  lw_memory_recall (SPEECH_MEMORY, self->speech, NULL);
  lw_preferences_recall_language (self->speech);
  lw_format_list_fill (self->format_list);
}

LwBatchDialog *
lw_batch_dialog_new (GtkWindow *parent,
                     const char *folder,
                     const LwFormat *format,
                     const LwSettings *recipe)
{
  LwBatchDialog *self = g_object_new (LW_TYPE_BATCH_DIALOG, "transient-for", parent, NULL);
  g_autofree char *last_id = lw_memory_dup (MEMORY, "format");

  self->open_recipe = recipe != NULL ? lw_settings_copy (recipe) : NULL;
  self->recipe = recipe != NULL ? lw_settings_copy (recipe) : lw_recipe_new ();
  gtk_widget_set_visible (self->recipe_row, recipe != NULL);
  if (recipe != NULL)
    recall_switch (self->recipe_switch, "open-recipe", TRUE);
  if (!gtk_switch_get_active (self->recipe_switch))
    lw_memory_recall (MEMORY, self->recipe, NULL);
  recall_switch (self->skip_switch, "skip", FALSE);
  recall_folders (self, folder);

  if (format == NULL && last_id != NULL)
    format = lw_format_find_writer (last_id, NULL);
  lw_format_list_set (self->format_list, format);
  g_signal_connect_object (self->format_list, "notify::selected", G_CALLBACK (on_format_changed),
                           self, G_CONNECT_SWAPPED);

  on_format_changed (self);
  gtk_window_set_focus (GTK_WINDOW (self), self->convert_button);

  return self;
}
